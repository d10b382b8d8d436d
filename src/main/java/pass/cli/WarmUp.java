package pass.cli;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** Typical runs on the examples. The launcher archives the classes that they load, so that later runs start quickly. */
public final class WarmUp {
    static final List<String> RUNS = List.of(
            "finite/gossip.prism --const=N=3 --test",
            "finite/tug_of_war.prism --const=N=12 --engine=explicit --json --timeout=20",
            "finite/block_parity.prism --const=ROWS=20 --json --timeout=20",
            "retransmission.pass --Strategy=optDiff --exact-limit=0 --Verbose --timeout=20",
            "failure_detector.pass --json --timeout=20",
            "sliding_window.pass --pf=P=?[F(unknown)] --prop=1 --timeout=20");

    private WarmUp() {}

    /** Takes the folder of the examples. */
    public static void main(String[] args) {
        for (String run : RUNS) {
            String[] words = run.split(" ");
            words[0] = Path.of(args[0], words[0]).toString();
            Cli.run(words, new Terminal(OutputStream.nullOutputStream(), System.err, false), new Clock());
        }
        Main.main(new String[] {"--version"});
    }
}
