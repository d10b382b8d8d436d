/**
 * The front end: text becomes a syntax tree once ({@link pass.syntax.Inputs#parse}), and the tree becomes a typed
 * program and its properties for each choice of constants ({@link pass.syntax.Inputs#instantiate}).
 */
package pass.syntax;
