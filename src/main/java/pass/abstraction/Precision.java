package pass.abstraction;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import pass.model.Box;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Interval;
import pass.model.Rational;
import pass.model.Type;
import pass.model.Variable;

/**
 * What an abstract state tells: the value of each exact variable, and the cell in which each term lies. Of a variable
 * that is neither exact nor in a term, it tells nothing.
 */
public record Precision(Set<Variable> exact, Map<Expr, Partition> terms) {
    /** Between two of the program's own constants, a window of at most this many values is opened from the start. */
    private static final long FIRST_WINDOW = 32;

    /** With every atom of a guard, of the query and of the user's hints as a predicate. */
    public static Precision initial(Problem problem, long exactLimit, Budget budget) {
        Set<Variable> exact = ExactVariables.of(problem, exactLimit, budget);
        Set<Predicate> predicates = new LinkedHashSet<>(Quotient.predicatesNeeded(problem, exact));
        problem.program().predicates().forEach(hint -> predicates.addAll(Atoms.of(hint, exact)));
        for (Expr conjunct : problem.program().init().expr().conjuncts()) {
            // What init says of a parameter holds for ever, and so costs no states.
            if (conjunct.variables().size() == 1 && problem.parameters().containsAll(conjunct.variables())) {
                predicates.addAll(Atoms.of(conjunct, exact));
            }
        }
        Map<Expr, Partition> terms = new LinkedHashMap<>();
        Box start = Objects.requireNonNullElse(
                new Box().assume(problem.program().init().expr()), new Box());
        long window = Math.min(exactLimit, FIRST_WINDOW);
        byTerm(predicates)
                .forEach((term, cuts) -> terms.put(
                        term,
                        term.type() == Type.INT
                                ? firstPartition(cuts, start.of(term), window)
                                : Partition.of(cuts, 0)));
        return new Precision(exact, Collections.unmodifiableMap(terms));
    }

    /** A term that starts close to a constant that it is compared with will most likely count up or down to it. */
    private static Partition firstPartition(List<Cut> cuts, Interval start, long window) {
        List<Cut> all = new ArrayList<>(cuts);
        Rational first = Rational.of(start.low());
        if (start.isPoint()
                && cuts.stream()
                        .anyMatch(cut -> cut.value().subtract(first).abs().compareTo(Rational.of(window)) < 0)) {
            all.addAll(List.of(new Cut(first.subtract(Rational.ONE), false), new Cut(first, false)));
        }
        return Partition.of(all, window);
    }

    public Precision refined(Collection<Predicate> predicates) {
        Map<Expr, Partition> refined = new LinkedHashMap<>(terms);
        byTerm(predicates)
                .forEach((term, cuts) -> refined.put(term, partition(term).refined(cuts, term.type() == Type.INT)));
        return new Precision(exact, Collections.unmodifiableMap(refined));
    }

    /** With just these predicates more: none is taken for counting. */
    public Precision with(Collection<Predicate> predicates) {
        Map<Expr, Partition> more = new LinkedHashMap<>(terms);
        byTerm(predicates).forEach((term, cuts) -> {
            cuts.addAll(partition(term).cuts());
            more.put(term, Partition.of(cuts, 0));
        });
        return new Precision(exact, Collections.unmodifiableMap(more));
    }

    public boolean has(Predicate predicate) {
        return partition(predicate.term()).indexOf(predicate.cut()) >= 0;
    }

    /** The number of predicates, a window counting as one for each of its values. */
    public int size() {
        return terms.values().stream()
                .mapToInt(partition -> partition.cuts().size())
                .sum();
    }

    Partition partition(Expr term) {
        return terms.getOrDefault(term, Partition.WHOLE);
    }

    private static Map<Expr, List<Cut>> byTerm(Collection<Predicate> predicates) {
        Map<Expr, List<Cut>> cuts = new LinkedHashMap<>();
        for (Predicate predicate : predicates) {
            cuts.computeIfAbsent(predicate.term(), term -> new ArrayList<>()).add(predicate.cut());
        }
        return cuts;
    }
}
