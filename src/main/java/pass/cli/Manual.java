package pass.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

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
                        "       pass learn TRACES.csv [--method NAME]",
                        "       pass combine FILE.csv... [OPTION]...")
                .description(
                        "Checks probabilistic models in PRISM's language. The true value lies in each interval.",
                        "@FILE reads options from a file. Letter case is ignored, and the last option wins.",
                        "")
                .exitCodeListHeading("%nExit codes:%n")
                .exitCodeList(UsageMessageSpec.keyValuesMap(
                        "0:All answered.",
                        "1:Faulty input, or unwritable output.",
                        "2:A faulty command line.",
                        "3:Some answer is wider than asked.",
                        "4:--test found a mismatch.",
                        "70:A bug in pass."))
                .sortOptions(false)
                .longOptionsMaxWidth(36)
                .width(100);
    }
}
