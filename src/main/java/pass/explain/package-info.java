/** What lies behind an answer: concrete runs that show it, and strategies that are checked to achieve it. */
package pass.explain;
