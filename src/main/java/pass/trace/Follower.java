package pass.trace;

/** Hears one run, a state at a time. Other runs may be heard in between. */
public interface Follower {
    void start(Visit first);

    void move(Visit next);

    default void end() {}
}
