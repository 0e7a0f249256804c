package dev.windrow.internal.operator.step;

/** A sink that needs to know where units of work begin and end. */
public interface UnitAware {
    /** The unit before may have been abandoned without an end. The position depends on the input alone. */
    void beginUnit(long position);

    /** May push further rows. */
    default void endUnit() {}
}
