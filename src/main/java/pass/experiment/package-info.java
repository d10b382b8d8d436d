/** Experiments: the grid of constants, and its results as a table, a CSV file and a plot. */
package pass.experiment;
