package pass.solve;

import org.jspecify.annotations.Nullable;

/** Where each state lies in the vectors of a sweep. */
final class Placement {
    static final Placement BY_NUMBER = new Placement(null);

    private final int @Nullable [] states;
    private final int @Nullable [] places;

    /** Takes the state for each place. */
    Placement(int @Nullable [] states) {
        this.states = states;
        int[] inverse = states == null ? null : new int[states.length];
        for (int place = 0; states != null && inverse != null && place < states.length; place++) {
            inverse[states[place]] = place;
        }
        places = inverse;
    }

    boolean isByNumber() {
        return states == null;
    }

    int state(int place) {
        return states == null ? place : states[place];
    }

    int place(int state) {
        return places == null ? state : places[state];
    }

    /** A vector by place, from one by state; it may be the same. */
    double[] placed(double[] byState) {
        return gathered(byState, states);
    }

    double[] byState(double[] placed) {
        return gathered(placed, places);
    }

    private static double[] gathered(double[] vector, int @Nullable [] sources) {
        double[] result = sources == null ? vector : vector.clone();
        for (int i = 0; sources != null && i < sources.length; i++) {
            result[i] = vector[sources[i]];
        }
        return result;
    }
}
