/** What a CTMC is expected to be worth after a given time, by uniformisation with both bounds proved. */
package pass.timed;
