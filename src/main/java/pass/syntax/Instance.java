package pass.syntax;

import java.util.List;
import java.util.Map;
import pass.model.Expr;
import pass.model.Program;
import pass.model.Property;

/**
 * A model and its properties for one choice of constants.
 *
 * @param constants the ones that were given, in their order, with their declared types
 */
public record Instance(Program program, List<Property> properties, Map<String, Expr.Literal> constants) {}
