/** The only user of JavaSMT: satisfiability, all-SAT and interpolation on expressions, with the solvers' quirks absorbed. */
package pass.smt;
