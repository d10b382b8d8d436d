package pass.cli;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import pass.experiment.Grid;
import pass.model.Expr;
import pass.model.Rational;
import pass.model.Type;
import pass.syntax.Instance;

/**
 * One choice of the constants, from which all else about it is worked out on demand.
 *
 * @param sample the model at any point of the grid, which knows the constants' types
 */
record Point(Grid grid, long place, Instance sample) {
    Map<String, String> texts() {
        return grid.point(place);
    }

    Map<String, Expr.Literal> values() {
        Map<String, Expr.Literal> values = new LinkedHashMap<>(sample.constants());
        Map<String, String> texts = texts();
        for (String name : grid.ranged()) {
            Rational value = Rational.of(new BigDecimal(texts.get(name)));
            Expr.Literal declared = values.get(name);
            boolean isInteger = value.isInteger() && declared != null && declared.type() == Type.INT;
            values.put(name, new Expr.Literal(isInteger ? Type.INT : Type.REAL, value));
        }
        return values;
    }

    /** What tells it from the others, to start a line about it: {@code N=2, p=0.5: }. Empty without ranges. */
    String prefix() {
        List<String> names = grid.ranged();
        if (names.isEmpty()) {
            return "";
        }
        Map<String, String> texts = texts();
        return names.stream().map(name -> name + "=" + texts.get(name)).collect(Collectors.joining(", ", "", ": "));
    }
}
