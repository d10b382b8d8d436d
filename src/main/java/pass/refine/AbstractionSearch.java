package pass.refine;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pass.abstraction.Abstraction;
import pass.abstraction.Oracle;
import pass.abstraction.Precision;
import pass.abstraction.Predicate;
import pass.abstraction.Problem;
import pass.explore.StateSpace;
import pass.game.StateKind;
import pass.model.Budget;
import pass.model.GaveUpException;
import pass.model.Variable;
import pass.smt.Smt;

/** The abstraction engine. Each step is a round: refine the last precision, build its game, and solve it. */
public final class AbstractionSearch implements Search {
    /** An abstraction with an unbounded exact variable may have no end, and is solved at this size first. */
    private static final long FIRST_LIMIT = 1 << 15;

    private final Task task;
    private final RefinementOptions options;
    private final Refiner refiner;
    private final Faults faults;
    private final Budget budget;
    private final Observer observer;
    private final Problem problem;
    private final Smt smt;
    private final Oracle oracle;
    private final ShortcutSchedule shortcuts;
    private Precision precision;
    private long stateLimit;
    private @Nullable Round round;

    public AbstractionSearch(
            Task task,
            RefinementOptions options,
            long firstStateLimit,
            Faults faults,
            Budget budget,
            Observer observer) {
        this.task = task;
        this.faults = faults;
        this.budget = budget;
        this.observer = observer;
        this.options = options;
        refiner = options.strategy().refiner();
        problem = new Problem(task.program(), task.query());
        smt = new Smt(options.smt(), budget);
        oracle = new Oracle(smt, options.checksZones(), budget);
        shortcuts = new ShortcutSchedule(oracle, observer);
        precision = observer.start(task, Precision.initial(problem, options.exactLimit(), budget));
        boolean isFinite = precision.exact().stream().map(Variable::range).allMatch(Objects::nonNull);
        stateLimit = isFinite ? firstStateLimit : FIRST_LIMIT;
    }

    @Override
    public Progress step() {
        budget.check();
        Stopwatch watch = new Stopwatch();
        List<Predicate> added = List.of();
        if (round != null) {
            List<Finding> findings = refine(round);
            endRound(findings);
            added = findings.stream().map(Finding::predicate).toList();
        }
        precision = precision.refined(added);
        double refine = watch.lap();

        Abstraction abstraction = new Abstraction(problem, precision, oracle);
        StateSpace space =
                new Exploration(abstraction.explorer(budget), stateLimit).extend(false, budget, observer::exploring);
        double build = watch.lap();

        round = new Round(task, abstraction, space, new Evaluation(space.game(), task, budget), smt, budget);
        return new Progress(
                options.triesShortcuts() ? shortcuts.improve(round) : round.estimate(),
                space.game().has(StateKind.FAULT),
                Exploration.deadEnd(space),
                space.game().states(),
                space.deadlocks(),
                precision.size(),
                added,
                new Timing(refine, build, watch.lap(), round.solution().sweeps()));
    }

    /** That of the last step, of which there must be one. */
    public Round round() {
        return Objects.requireNonNull(round);
    }

    private List<Finding> refine(Round last) {
        boolean isPartial = Exploration.canGoOn(last.space());
        stateLimit *= isPartial ? 4 : 1;
        List<Finding> found =
                last.game().has(StateKind.FAULT) ? new FaultRefiner(faults).refine(last) : refiner.refine(last);
        if (found.isEmpty() && !isPartial) {
            found = PivotRefiner.LAST_RESORT.refine(last);
        }
        if (found.isEmpty() && !isPartial) {
            throw new GaveUpException(
                    last.game().hasRowChoice() || last.game().has(StateKind.FAULT)
                            ? "refinement found no new predicate"
                            : Evaluation.shortfall(budget));
        }
        return found;
    }

    private void endRound(List<Finding> findings) {
        Round ended = round;
        round = null;
        if (ended != null) {
            observer.observe(ended, findings);
        }
    }

    @Override
    public void close() {
        try {
            endRound(List.of());
        } finally {
            smt.close();
        }
    }
}
