package pass.explain;

import java.util.List;
import java.util.Map;
import pass.check.Answer;
import pass.check.Checker;
import pass.check.Engine;
import pass.check.Listener;
import pass.check.Settings;
import pass.model.Budget;
import pass.model.Expr;
import pass.model.Formula;
import pass.model.Program;
import pass.model.Property;
import pass.syntax.Inputs;
import pass.syntax.Instance;
import pass.syntax.Source;

/** A text with a model and one property, checked. */
record Case(String text, Formula formula, Checked checked) {
    /** The seconds are a guard against a check that never ends, and keep patience from depending on the machine. */
    static Case of(String text, Engine engine, long exactLimit) {
        return of(text, Settings.DEFAULT.withEngine(engine).withExactLimit(exactLimit), 60);
    }

    static Case of(String text, Settings settings, double seconds) {
        Instance instance = load(text);
        Property property = instance.properties().get(0);
        Answer answer = new Checker(instance.program(), settings, Listener.SILENT).check(property, budget());
        if (answer instanceof Answer.Failure failure) {
            throw new AssertionError(failure.message() + "\n" + text);
        }
        return new Case(text, property.formula(), new Checked(instance.program(), settings, answer, seconds));
    }

    static Budget budget() {
        return new Budget(120, Runtime.getRuntime().maxMemory(), 1);
    }

    private static Instance load(String text, Source... more) {
        return Inputs.parse(List.of(new Source("model", text)), List.of(more)).instantiate(Map.of());
    }

    Program program() {
        return checked.program();
    }

    Explanation explanation() {
        return new Explainer(checked, budget()).explain(formula);
    }

    StrategyTable strategy() {
        return Strategies.of(formula, checked, budget());
    }

    /** Null if the text is no expression of the model. */
    Expr expression(String expression) {
        List<Property> properties = load(text, new Source("term", expression)).properties();
        return properties.get(properties.size() - 1).formula() instanceof Formula.Atom atom ? atom.expr() : null;
    }
}
