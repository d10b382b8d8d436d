package pass.syntax;

import java.util.List;
import java.util.Map;
import pass.model.Expr;
import pass.model.Program;
import pass.model.Property;

/**
 * A model and its properties for one choice of constants.
 *
 * @param constants the ones that were given, in their order, with their declared types. An array or a struct has an
 *     entry for each part, such as {@code skill[0]}
 * @param members for those of them that have an enum's type, the name of their value
 */
public record Instance(
        Program program, List<Property> properties, Map<String, Expr.Literal> constants, Map<String, String> members) {}
