/** Checks properties: reduces them to queries, picks an engine, and makes answers. */
package pass.check;
