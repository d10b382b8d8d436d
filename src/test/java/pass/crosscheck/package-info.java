/**
 * Checks every engine on random programs against exact solutions. The programs reach the product only as text, and
 * their meaning is written a second time here, so that no fault can be on both sides.
 */
package pass.crosscheck;
