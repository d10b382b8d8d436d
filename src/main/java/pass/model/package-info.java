/** What a model and a property mean: typed expressions, programs, and a reference interpreter in exact arithmetic. */
package pass.model;
