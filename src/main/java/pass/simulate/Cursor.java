package pass.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import pass.explore.RunCompiler;
import pass.model.Command;
import pass.model.Draw;
import pass.model.Expr;
import pass.model.FaultException;
import pass.model.Program.Synchronisation;
import pass.model.Rational;
import pass.model.Real;
import pass.model.Span;
import pass.model.Type;
import pass.model.UndefinedException;
import pass.model.Valuation;
import pass.model.Variable;

/**
 * The state that a run is in, and the values of terms there. Where generated code gives up, the interpreter finds the
 * value, or throws a {@link FaultException}. For one thread.
 */
final class Cursor {
    final long[] state;

    private final Machine machine;
    private final Chance chance;
    private final RunCompiler.Reader reader;
    // Each draw's latest value, and the epoch in which it was drawn.
    private final long[] drawn;
    private final long[] drawnIn;
    private long epoch = 1;
    private long lastDrawIn;

    Cursor(Machine machine, Chance chance) {
        this.machine = machine;
        this.chance = chance;
        state = new long[machine.layout.words()];
        drawn = new long[machine.draws.size()];
        drawnIn = new long[drawn.length];
        reader = machine.code().reader(state, this::draw);
    }

    /** An integer, a truth value as 0 or 1, or the bits of a finite double. */
    long bits(Term term) {
        if (term.isConstant()) {
            return term.bits();
        }
        try {
            return reader.evaluate(term.routine());
        } catch (ArithmeticException | UndefinedException unsure) {
            return interpret(term.expr(), term.span());
        }
    }

    boolean holds(Term condition) {
        return bits(condition) != 0;
    }

    double real(Term term) {
        return Double.longBitsToDouble(bits(term));
    }

    /** As {@link RunCompiler.Reader#enabled}. */
    int enabled(int[] rules) {
        try {
            return reader.enabled(rules);
        } catch (ArithmeticException | UndefinedException unsure) {
            return interpretGuards(rules);
        }
    }

    /** Makes all draws anew from here on. */
    void forgetDraws() {
        epoch++;
    }

    /** Whether anything was drawn since {@link #forgetDraws}. */
    boolean hasDrawn() {
        return lastDrawIn == epoch;
    }

    /** The state as it is now. */
    Valuation snapshot() {
        return machine.layout.unpack(state);
    }

    private long draw(int serial) {
        if (drawnIn[serial] != epoch) {
            Machine.Source source = Objects.requireNonNull(machine.draws.get(serial));
            double value = chance.draw(source.distribution(), real(source.first()), real(source.last()));
            if (!Double.isFinite(value)) {
                throw new FaultException(source.first().span(), "the number drawn does not fit in a double");
            }
            drawn[serial] = Double.doubleToRawLongBits(value);
            drawnIn[serial] = epoch;
            lastDrawIn = epoch;
        }
        return drawn[serial];
    }

    private long interpret(Expr expr, Span span) {
        Valuation variables = snapshot();
        Valuation withDraws = new Valuation() {
            @Override
            public Rational get(Variable variable) {
                return variables.get(variable);
            }

            @Override
            public Rational drawn(Draw draw) {
                return machine.layout.decode(Type.REAL, draw(draw.serial()));
            }
        };
        try {
            Real value = withDraws.evaluate(expr);
            boolean fits = expr.type() == Type.REAL
                    ? Double.isFinite(value.lower().approximate())
                    : value.exact().isLong();
            if (!fits) {
                throw new FaultException(
                        span,
                        expr.type() == Type.REAL
                                ? "the value does not fit in a double"
                                : "the value " + value + " does not fit in 64 bits");
            }
            return machine.layout.encode(expr.type(), value);
        } catch (UndefinedException undefined) {
            throw new FaultException(undefined.spanWithin(span), String.valueOf(undefined.getMessage()));
        }
    }

    private int interpretGuards(int[] rules) {
        int count = 0;
        int number = 0;
        for (Synchronisation synchronisation : machine.program.synchronisations()) {
            List<Integer> enabled = new ArrayList<>();
            boolean isBlocked = false;
            for (List<Command> part : synchronisation.parts()) {
                int before = enabled.size();
                for (Command command : part) {
                    if (interpret(command.guard(), command.span()) != 0) {
                        enabled.add(number);
                    }
                    number++;
                }
                isBlocked |= enabled.size() == before;
            }
            for (int rule : isBlocked ? List.<Integer>of() : enabled) {
                rules[count++] = rule;
            }
        }
        return count;
    }
}
