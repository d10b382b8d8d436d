/** The sparse two-player stochastic game that every engine builds, and algorithms on its graph. */
package pass.game;
