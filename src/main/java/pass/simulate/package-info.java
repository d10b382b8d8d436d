/** Statistical model checking: samples runs, judges each, and draws conclusions whose risk of error is bounded. */
package pass.simulate;
