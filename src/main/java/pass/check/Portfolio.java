package pass.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pass.explore.InitialStates;
import pass.model.Budget;
import pass.model.GaveUpException;
import pass.model.InputException;
import pass.model.Program;
import pass.model.Query;
import pass.model.Slice;
import pass.model.Step;
import pass.model.Valuation;
import pass.refine.AbstractionSearch;
import pass.refine.Demand;
import pass.refine.Estimate;
import pass.refine.ExplicitSearch;
import pass.refine.Search;
import pass.refine.Search.Progress;
import pass.refine.Task;

/**
 * Runs the engines on one query until its demand is met. Left to choose, it favours one by the look of the model, and
 * gives the other a first step and then a small share of the time, in case the look deceives. Their bounds intersect.
 */
final class Portfolio {
    private static final long MAX_INITIAL_STATES = 1 << 26;
    private static final long FEW_INITIAL_STATES = 1 << 20;
    /** The favourite gets this many times as long as the other, after a head start. */
    private static final double FAVOUR = 4;

    private static final double HEAD_START_SECONDS = 2;

    private final Slice slice;
    private final Task task;
    private final Settings settings;
    private final Budget budget;
    private final Listener listener;
    private Estimate estimate;

    /** An engine, started at its first turn. */
    private final class Contender {
        private final Engine engine;
        private final Supplier<Search> start;
        private @Nullable Search search;
        private @Nullable Progress last;
        private @Nullable String deadEnd;
        private int steps;
        private double seconds;

        Contender(Engine engine, Supplier<Search> start) {
            this.engine = engine;
            this.start = start;
        }

        void step() {
            try {
                budget.check();
                search = search != null ? search : start.get();
                record(search.step());
            } catch (GaveUpException e) {
                deadEnd = e.getMessage();
            } catch (OutOfMemoryError e) {
                deadEnd = "the memory limit was reached";
            }
            if (deadEnd != null) {
                close();
            }
        }

        private void record(Progress progress) {
            last = progress;
            deadEnd = progress.deadEnd();
            estimate = task.demand().judged(estimate.intersect(progress.estimate()));
            Search.Timing timing = progress.timing();
            seconds += timing.refine() + timing.build() + timing.solve();
            listener.roundEnded(new Listener.Round(
                    engine,
                    ++steps,
                    progress.states(),
                    progress.predicates(),
                    progress.added().stream().map(Object::toString).toList(),
                    task.wanted(estimate),
                    timing.build(),
                    timing.solve(),
                    timing.refine()));
        }

        boolean hasSettled() {
            return last != null && task.demand().isMetBy(estimate) && (!last.suspectsFault());
        }

        void close() {
            if (search != null) {
                search.close();
                search = null;
            }
        }

        Outcome outcome(@Nullable String shortfall) {
            Answer.Effort effort = last == null
                    ? new Answer.Effort(engine, 0, 0, 0)
                    : new Answer.Effort(engine, last.states(), last.predicates(), engine == Engine.ABSTRACTION ? steps - 1 : 0);
            String doubt = shortfall != null && last != null && last.suspectsFault() ? ", and a fault in the model was not ruled out" : "";
            return new Outcome(
                    task.wanted(estimate),
                    estimate.verdict(),
                    shortfall == null ? null : shortfall + doubt,
                    effort,
                    last == null ? 0 : last.deadlocks());
        }
    }

    Portfolio(Program program, Query query, Demand demand, Settings settings, Budget budget, Listener listener) {
        this.settings = settings;
        this.budget = budget;
        this.listener = listener;
        slice = Slice.of(program, query);
        task = new Task(slice.program(), query, demand, settings.solver());
        estimate = task.trivialEstimate();
    }

    Outcome run() {
        List<Contender> contenders = contenders();
        try {
            for (Contender next = next(contenders); next != null; next = next(contenders)) {
                next.step();
                if (next.hasSettled()) {
                    return next.outcome(null);
                }
            }
            return contenders.get(0).outcome(contenders.get(0).deadEnd);
        } finally {
            contenders.forEach(Contender::close);
        }
    }

    /** The favourite comes first. */
    private List<Contender> contenders() {
        Contender abstraction = new Contender(
                Engine.ABSTRACTION,
                () -> new AbstractionSearch(task, settings.refinement(), this::report, budget, listener));
        if (settings.engine() != Engine.AUTO) {
            return List.of(settings.engine() == Engine.ABSTRACTION ? abstraction : explicit(() -> initialStates(MAX_INITIAL_STATES).orElseThrow(this::tooManyInitialStates)));
        }
        Optional<InitialStates> initial = initialStates(FEW_INITIAL_STATES);
        if (initial.isEmpty()) {
            return List.of(abstraction);
        }
        Contender explicit = explicit(initial::get);
        if (task.program().variables().stream().allMatch(variable -> variable.size() <= settings.exactLimit())) {
            return List.of(explicit);
        }
        return ExplicitSearch.isModest(task.program()) ? List.of(explicit, abstraction) : List.of(abstraction, explicit);
    }

    private static @Nullable Contender next(List<Contender> contenders) {
        List<Contender> running = new ArrayList<>(contenders);
        running.removeIf(contender -> contender.deadEnd != null);
        if (running.size() < 2) {
            return running.isEmpty() ? null : running.get(0);
        }
        Contender favourite = running.get(0);
        Contender other = running.get(1);
        // A first abstraction is small, needs no solver, and often settles the query.
        boolean isDue = other.engine == Engine.ABSTRACTION && other.steps == 0
                ? favourite.steps > 0
                : favourite.seconds > HEAD_START_SECONDS + FAVOUR * other.seconds;
        return isDue ? other : favourite;
    }

    private Contender explicit(Supplier<InitialStates> initial) {
        return new Contender(Engine.EXPLICIT, () -> new ExplicitSearch(task, initial.get(), this::report, budget, listener));
    }

    private Optional<InitialStates> initialStates(long limit) {
        Program program = task.program();
        Optional<InitialStates> initial = InitialStates.enumerate(program.variables(), program.init().expr(), limit, Budget.unlimited());
        if (initial.isPresent() && initial.get().size() == 0) {
            throw new InputException(program.init().span(), "no state satisfies the init block");
        }
        return initial;
    }

    private InputException tooManyInitialStates() {
        return new InputException(
                task.program().init().span(),
                "the init block admits too many states for the explicit engine",
                "hint: --engine=abstraction takes any number, and is what --engine=auto picks");
    }

    private InputException report(Valuation initial, List<Step> steps) {
        InputException fault = slice.diagnose(initial, steps);
        if (fault == null) {
            throw new GaveUpException("a number outgrew 64 bits, or could not be compared with certainty");
        }
        return fault;
    }
}
