package pass.abstraction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pass.model.Expr;
import pass.model.Exprs;
import pass.model.Variable;
import pass.smt.Smt;

/** Answers questions about regions: by {@link ZoneSearch} where it can, else by the solver, memoised across rounds. */
public final class Oracle {
    private record Key(Expr region, List<Question> questions) {}

    private final Smt smt;
    private final Map<Key, List<int[]>> memo = new HashMap<>();
    private final Map<Variable.Range, Partition> valuePartitions = new HashMap<>();

    public Oracle(Smt smt) {
        this.smt = smt;
    }

    /** Every combination of answers that a state of the region gives, in order. */
    List<int[]> answers(Region region, List<Question> questions) {
        List<int[]> answers = ZoneSearch.answers(region, questions);
        return answers != null ? answers : askSolver(region, questions);
    }

    /** Whether a state of the region satisfies the condition. */
    boolean mayHold(Region region, Expr condition) {
        return !condition.equals(Expr.FALSE)
                && answers(region, List.of(Question.whether(condition))).stream().anyMatch(cells -> cells[0] == 1);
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
        smt.enumerate(key.region(), key.questions().stream().map(Question::value).toList(), values -> {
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
