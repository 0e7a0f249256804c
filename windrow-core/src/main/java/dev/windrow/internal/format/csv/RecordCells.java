package dev.windrow.internal.format.csv;

/** Gives each component of a record to a cell writer. It has no state, so threads share it. */
interface RecordCells {
    void write(CellWriter cells, Object record) throws Throwable;
}
