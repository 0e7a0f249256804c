package dev.windrow.internal.batch;

import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some rows, as a vector for each field of a struct. Whoever fills it uses it again for the next rows. */
public final class Batch implements VectorParent {
    public static final int ROWS = 2048;

    /** A batch ends once its rows have about this many bytes of text, binary or items. */
    public static final int BYTES = 256 << 10;

    /**
     * The most turns that a hot loop takes in one call. The JIT compiles a longer one late and twice, first in the middle
     * of a call, which a job's first run would pay for.
     */
    public static final int RUN = 48;

    /** The column of a problem that is no single column's. */
    public static final int WHOLE_ROW = -1;

    private static final int MOST_CELLS = 1 << 16;

    /** Says where the rows of the latest batch were. It is asked only when there is something to report. */
    public interface Origin {
        /** Such as {@code line 12}. */
        String place(int row);

        /** The place of a bad value in a column, or of a row that was rejected as a {@link #WHOLE_ROW}. */
        default String place(int row, int column, BadValue bad) {
            return bad.path().isEmpty() ? place(row) : place(row) + " (" + bad.path() + ")";
        }

        /** The row as it stood in its file, if that is text. */
        default String text(int row) {
            return "";
        }
    }

    /** Decodes a column of the latest batch that was left until someone needs it. */
    public interface Loader {
        Vector load(int field);
    }

    private final DataType type;
    private final @Nullable Vector[] columns;
    private @Nullable Loader loader;
    private final int capacity;
    private int size;
    private @Nullable BadValue @Nullable [] rejected;

    /** Takes over the array, whose vectors may be replaced between batches. */
    public Batch(DataType type, @Nullable Vector[] columns, int capacity) {
        this.type = type;
        this.columns = columns;
        this.capacity = capacity;
    }

    /** A batch of {@link Vector#flat} vectors. */
    public static Batch flat(DataType type) {
        return of(type, true, capacityFor(type));
    }

    public static Batch flat(DataType type, int capacity) {
        return of(type, true, capacity);
    }

    /** A batch of {@link Vector#boxed} vectors. */
    public static Batch boxed(DataType type, int capacity) {
        return of(type, false, capacity);
    }

    private static Batch of(DataType type, boolean flat, int capacity) {
        Vector[] columns = new Vector[type.fields().size()];
        for (int i = 0; i < columns.length; i++) {
            DataType column = type.field(i).type();
            columns[i] = flat ? Vector.flat(column, capacity) : Vector.boxed(column, capacity);
        }
        return new Batch(type, columns, capacity);
    }

    /** How many rows a batch should have room for, which is fewer if they are wide. */
    public static int capacityFor(DataType type) {
        return Math.min(ROWS, 1 + MOST_CELLS / Math.max(1, type.fields().size()));
    }

    /** A struct. A reader's has the wanted fields in order, at every depth, but the file's own names and types. */
    public DataType type() {
        return type;
    }

    /** Lets a reader leave places in its array of vectors null, which are filled as they are asked for. */
    public void setLoader(Loader late) {
        loader = late;
    }

    public boolean isLoaded(int field) {
        return columns[field] != null;
    }

    public Vector column(int field) {
        Vector column = columns[field];
        return column == null ? load(field) : column;
    }

    private Vector load(int field) {
        Vector column = Objects.requireNonNull(loader).load(field);
        columns[field] = column;
        return column;
    }

    @Override
    public Vector child(int field) {
        return column(field);
    }

    public int size() {
        return size;
    }

    public void setSize(int rows) {
        size = rows;
    }

    public int capacity() {
        return capacity;
    }

    public boolean isFull() {
        return size == capacity;
    }

    /** Empties it and its vectors. */
    public void reset() {
        size = 0;
        rejected = null;
        for (Vector column : columns) {
            if (column != null) {
                column.reset();
            }
        }
    }

    /** Notes a bad row that the reader can go on after. It counts in the size, and its values need not be set. */
    public void reject(int row, BadValue problem) {
        if (rejected == null) {
            rejected = new BadValue[capacity];
        }
        rejected[row] = problem;
    }

    /** Why each row was rejected, or null if none was. */
    public @Nullable BadValue @Nullable [] rejected() {
        return rejected;
    }
}
