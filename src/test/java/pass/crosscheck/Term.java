package pass.crosscheck;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.ToIntFunction;

/** An expression as PRISM text, with its value in a state. Truth values are 0 and 1. */
record Term(String text, ToIntFunction<List<Integer>> meaning) {
    static final Term TRUE = new Term("true", state -> 1);

    static Term of(int value) {
        return new Term(value < 0 ? "(" + value + ")" : Integer.toString(value), state -> value);
    }

    int in(List<Integer> state) {
        return meaning.applyAsInt(state);
    }

    boolean holds(List<Integer> state) {
        return in(state) != 0;
    }

    Term infix(String operator, Term right) {
        IntBinaryOperator meaning = switch (operator) {
            case "+" -> (a, b) -> a + b;
            case "-" -> (a, b) -> a - b;
            case "*" -> (a, b) -> a * b;
            case "&" -> (a, b) -> a & b;
            case "|" -> (a, b) -> a | b;
            case "=>" -> (a, b) -> (1 - a) | b;
            case "=", "<=>" -> (a, b) -> a == b ? 1 : 0;
            case "!=" -> (a, b) -> a != b ? 1 : 0;
            case "<" -> (a, b) -> a < b ? 1 : 0;
            case "<=" -> (a, b) -> a <= b ? 1 : 0;
            case ">" -> (a, b) -> a > b ? 1 : 0;
            case ">=" -> (a, b) -> a >= b ? 1 : 0;
            default -> throw new IllegalArgumentException(operator);
        };
        return combine("(" + text + " " + operator + " " + right.text + ")", right, meaning);
    }

    Term and(Term other) {
        return text.equals(TRUE.text) ? other : infix("&", other);
    }

    Term not() {
        return new Term("(!" + text + ")", state -> 1 - in(state));
    }

    Term min(Term other) {
        return combine("min(" + text + ", " + other.text + ")", other, Math::min);
    }

    Term max(Term other) {
        return combine("max(" + text + ", " + other.text + ")", other, Math::max);
    }

    Term mod(int modulus) {
        return combine("mod(" + text + ", " + modulus + ")", of(modulus), Math::floorMod);
    }

    Term floorDiv(int divisor) {
        return combine("floor(" + text + " / " + divisor + ")", of(divisor), Math::floorDiv);
    }

    Term choose(Term then, Term otherwise) {
        return new Term(
                "(" + text + " ? " + then.text + " : " + otherwise.text + ")",
                state -> holds(state) ? then.in(state) : otherwise.in(state));
    }

    private Term combine(String combined, Term right, IntBinaryOperator operator) {
        return new Term(combined, state -> operator.applyAsInt(in(state), right.in(state)));
    }
}
