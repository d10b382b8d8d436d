/** The command line: reads options and files, runs the checker within the limits, and prints for people and scripts. */
package pass.cli;
