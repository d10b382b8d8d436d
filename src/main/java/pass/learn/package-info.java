/** Learns a Markov chain from a trace file, by counting or by merging states, and writes it as PRISM text. */
package pass.learn;
