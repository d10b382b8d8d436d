package pass.abstraction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.GaveUpException;
import pass.model.Variable;
import pass.smt.Smt;

/** Answers questions about regions: by {@link ZoneSearch} where it can, else by the solver, memoised across rounds. */
public final class Oracle {
    private record Key(Expr region, List<Question> questions) {}

    private final Smt smt;
    private final boolean checksZones;
    private final Budget budget;
    private final Map<Key, List<int[]>> memo = new HashMap<>();
    private final Map<Variable.Range, Partition> valuePartitions = new HashMap<>();

    /** With {@code checksZones}, the solver is asked everything, and a disagreement is reported as a bug. */
    public Oracle(Smt smt, boolean checksZones, Budget budget) {
        this.checksZones = checksZones;
        this.smt = smt;
        this.budget = budget;
    }

    Budget budget() {
        return budget;
    }

    /** Every combination of answers that a state of the region gives, in order. */
    List<int[]> answers(Region region, List<Question> questions) {
        List<int[]> answers = ZoneSearch.answers(region, questions, budget);
        if (answers != null && checksZones) {
            confirm(answers, region, questions);
        }
        return answers != null ? answers : askSolver(region, questions);
    }

    void confirm(List<int[]> answers, Region region, List<Question> questions) {
        try {
            Object[] expected = askSolver(region, questions).toArray();
            if (!Arrays.deepEquals(answers.toArray(), expected)) {
                throw new IllegalStateException("where " + region.toExpr() + ", the zones put "
                        + questions.stream().map(Question::value).toList() + " in the cells "
                        + Arrays.deepToString(answers.toArray()) + ", and the solver in "
                        + Arrays.deepToString(expected));
            }
        } catch (GaveUpException noSecondOpinion) {
            // Zones also answer where no solver can, as for a power whose exponent is fixed by the region.
        }
    }

    /** Whether a state of the region satisfies the condition. */
    boolean mayHold(Region region, Expr condition) {
        return !condition.equals(Exprs.FALSE)
                && answers(region, List.of(Question.whether(condition))).stream()
                        .anyMatch(cells -> cells[0] == 1);
    }

    /** Always the same partition for a range, so that the memo knows its questions again. */
    synchronized Partition eachValue(Variable.Range range) {
        return valuePartitions.computeIfAbsent(range, Partition::ofEachValue);
    }

    synchronized List<int[]> askSolver(Region region, List<Question> questions) {
        List<Question> specialised = questions.stream()
                .map(question -> new Question(region.specialise(question.value()), question.partition()))
                .toList();
        return memo.computeIfAbsent(new Key(region.toExpr(), specialised), this::allSat);
    }

    private List<int[]> allSat(Key key) {
        List<int[]> answers = new ArrayList<>();
        smt.enumerate(
                key.region(), key.questions().stream().map(Question::value).toList(), values -> {
                    int[] cells = new int[values.size()];
                    List<Expr> cube = new ArrayList<>();
                    for (int i = 0; i < cells.length; i++) {
                        Question question = key.questions().get(i);
                        cells[i] = question.partition().cellOf(values.get(i));
                        cube.add(question.partition().contains(cells[i], question.value()));
                    }
                    answers.add(cells);
                    return Exprs.and(cube);
                });
        answers.sort(Arrays::compare);
        return answers;
    }
}
