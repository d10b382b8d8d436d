/** Searches for a query's value: explores, solves, and refines the precision until the bounds are close enough. */
package pass.refine;
