/**
 * Linear temporal logic: automata that are built as they are read, their products with a game, and monitors that put
 * an automaton, a counter or the last action into a program's variables.
 */
package pass.ltl;
