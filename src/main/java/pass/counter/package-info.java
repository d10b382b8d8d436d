/** Bounds for counters that are too long to count through: acceleration, certificates of drift, and progress. */
package pass.counter;
