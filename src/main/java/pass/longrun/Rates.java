package pass.longrun;

import pass.game.Weights;

/** By number, each weight as a double and the relative error of that. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Rates(double[] values, double[] errors) {
    Rates(Weights weights) {
        this(weights.lowers(), weights.relativeWidths());
    }
}
