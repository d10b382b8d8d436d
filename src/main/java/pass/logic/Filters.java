package pass.logic;

import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pass.logic.Aggregate.Kind;
import pass.model.Bounds;
import pass.model.Formula;
import pass.model.Formula.Filter;
import pass.model.InputException;
import pass.model.Op;
import pass.model.Real;
import pass.model.Tolerance;
import pass.model.Type;

/** One filter over a complete model. */
final class Filters {
    private final Filter filter;
    private final Evaluator evaluator;
    private final BuiltModel model;
    private final Context context;
    private final Term operand;

    /** {@code initialOnly}: whether the filter's own value is wanted in the initial states alone. */
    Filters(Filter filter, boolean initialOnly, Evaluator evaluator) {
        this.filter = filter;
        this.evaluator = evaluator;
        model = evaluator.model;
        context = evaluator.context;
        boolean passesOn = filter.kind() == Filter.Kind.RANGE
                || filter.kind() == Filter.Kind.PRINT
                || filter.kind() == Filter.Kind.PRINTALL;
        operand = evaluator.term(filter.operand(), isOverInitial() && (initialOnly || !passesOn));
    }

    /** Inside a formula, range and print have the value of their operand, as in PRISM. */
    Term term() {
        return switch (filter.kind()) {
            case MIN, FORALL -> aggregate(Kind.MIN, this::states);
            case MAX, EXISTS -> aggregate(Kind.MAX, this::states);
            case SUM, COUNT -> aggregate(Kind.SUM, this::states);
            case AVG -> aggregate(Kind.MEAN, this::states);
            case FIRST -> aggregate(Kind.ANY, this::firstState);
            case STATE -> aggregate(Kind.ANY, this::onlyState);
            case ARGMIN -> new Attainers(Kind.MIN);
            case ARGMAX -> new Attainers(Kind.MAX);
            case RANGE -> operand;
            case PRINT, PRINTALL -> {
                context.attempt(this::print);
                yield operand;
            }
        };
    }

    private Aggregate aggregate(Kind kind, Supplier<Truth> states) {
        Bounds range = Formulas.range(kind == Kind.SUM ? filter : filter.operand());
        return new Aggregate(kind, operand, states, range, filter.span(), context);
    }

    private boolean isOverInitial() {
        return Formulas.isInitial(filter.states(), model.program());
    }

    private Truth states() {
        Truth states = isOverInitial() ? evaluator.initialStates() : evaluator.truth(filter.states());
        if (states.possible().isEmpty()) {
            throw new InputException(filter.states().span(), "the filter is satisfied in no states");
        }
        return states;
    }

    private Truth onlyState() {
        Truth states = states();
        int count = states.sure().cardinality();
        if (count > 1) {
            throw new InputException(
                    filter.states().span(),
                    "the filter must be satisfied in exactly 1 state, but it is in " + count,
                    "hint: min, max, range, avg and first take any number of states");
        }
        return states;
    }

    /** Those that can be the first, in the order of the variables' values. */
    private Truth firstState() {
        Truth states = states();
        IntComparator order = model.order();
        int first = states.sure().stream()
                .reduce((a, b) -> order.compare(a, b) <= 0 ? a : b)
                .orElse(-1);
        BitSet candidates = new BitSet();
        states.possible().stream()
                .filter(state -> first < 0 || order.compare(state, first) <= 0)
                .forEach(candidates::set);
        return new Truth(model.states(), Truth.both(candidates, states.sure()), candidates);
    }

    private @Nullable Void print() {
        Type type = filter.operand().type();
        for (int state : model.inOrder(states().possible())) {
            context.budget().check();
            Bounds value = Tightening.enclose(operand, state, context.tolerance);
            if (filter.kind() == Filter.Kind.PRINTALL || value.lower() != 0 || value.upper() != 0) {
                context.watcher.printed(model.describe(state), type, value);
            }
        }
        return null;
    }

    /** The states of the filter in which the operand has its least or greatest value. */
    private final class Attainers implements Term {
        private final Once<Truth> states = new Once<>(() -> context.attempt(Filters.this::states));
        private final Aggregate extreme;
        private final Once<Boolean> isUnique = new Once<>(this::hasOneCandidate);
        private final Term isExtreme;

        Attainers(Kind kind) {
            extreme = aggregate(kind, Filters.this::states);
            Formula.Compound equality = new Formula.Compound(Op.EQ, List.of(), Type.BOOL, filter.span());
            isExtreme = new Operation(equality, List.of(operand, extreme), model::fault);
        }

        @Override
        public Bounds at(int state, Tolerance tolerance) {
            Truth where = states.get();
            if (where != null && !where.possible().get(state)) {
                return FALSE;
            } else if (where == null || !where.isDecided()) {
                return UNKNOWN;
            }
            return Boolean.TRUE.equals(isUnique.get()) && isCandidate(state) ? TRUE : isExtreme.at(state, tolerance);
        }

        @Override
        public @Nullable Real exactlyAt(int state) {
            return Tightening.point(at(state, Tolerance.DEFAULT));
        }

        private boolean hasOneCandidate() {
            extreme.at(0, Tolerance.DEFAULT);
            Truth where = states.get();
            return where != null
                    && where.sure().stream().filter(this::isCandidate).limit(2).count() == 1;
        }

        private boolean isCandidate(int state) {
            return extreme.matters(operand.at(state, Tolerance.DEFAULT));
        }
    }
}
