/** Turns a program and a precision into a finite game: what is tracked of each variable, and the successors that follow. */
package pass.abstraction;
