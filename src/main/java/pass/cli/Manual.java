package pass.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;

/** The text of the help. The build points picocli's generators of a man page and of shell completion at this class. */
@Command(
        name = "pass",
        header = "a probabilistic model checker with guaranteed bounds",
        modelTransformer = Manual.class)
public final class Manual implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
        describe(Option.addAllTo(spec));
        return spec;
    }

    static void describe(CommandSpec spec) {
        spec.usageMessage()
                .customSynopsis(
                        "pass [OPTION | FILE | @FILE]...",
                        "       pass simulate MODEL [--runs N] [--steps K] [OPTION]...",
                        "       pass learn TRACES.csv [--method NAME]")
                .description(
                        "Checks probabilistic models in PRISM's language. The true value lies in each interval.", "")
                .footer(
                        "",
                        "@FILE reads options from a file. Letter case is ignored, and the last option wins.",
                        "Exit codes: 0 all answered, 1 faulty input, 2 faulty command line, 3 only bounds,",
                        "4 --test found a mismatch, 70 a bug in pass.")
                .sortOptions(false)
                .longOptionsMaxWidth(36)
                .width(100);
    }
}
