package pass.longrun;

import pass.game.Blocks;

/** A preconditioned matrix, whose solutions {@link Krylov} guesses. */
interface Equations {
    /** Of the unknowns. */
    Blocks blocks();

    void multiply(double[] vector, double[] product);
}
