/** Reads trace files as a stream, and checks properties on their runs alone. */
package pass.trace;
