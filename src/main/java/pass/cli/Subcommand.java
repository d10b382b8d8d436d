package pass.cli;

import java.util.List;

/** What an invocation does. All but checking are named by the first argument that is no option. */
enum Subcommand {
    COMBINE,
    SIMULATE,
    LEARN,
    CHECK;

    static Subcommand of(List<String> positionals) {
        for (Subcommand subcommand : values()) {
            if (subcommand != CHECK
                    && !positionals.isEmpty()
                    && Words.of(subcommand).equals(positionals.get(0))) {
                return subcommand;
            }
        }
        return CHECK;
    }

    /** The arguments that are neither options nor its name. */
    List<String> files(List<String> positionals) {
        return this == CHECK ? positionals : positionals.subList(1, positionals.size());
    }
}
