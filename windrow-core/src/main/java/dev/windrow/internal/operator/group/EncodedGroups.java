package dev.windrow.internal.operator.group;

import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.sort.RowSorter;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.UnitInput;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Cuts encoded rows that are sorted by key hash into groups. */
public final class EncodedGroups extends Groups {
    private RowSorter.Cursor rows;

    /** The rows that follow those. A key may go on from one cursor to the next. */
    private final Iterator<RowSorter.Cursor> later;

    private final ByteWriter keyBytes = new ByteWriter(64);
    private final EncodedRow key;
    private final ByteWriter lastSortKey = new ByteWriter(0);

    /** Whether the cursor's row has been taken, so that the next must be looked at. */
    private boolean taken = true;

    /** How many bytes of the row's run of values have been taken. */
    private int takenOfRun;

    private boolean inGroup;
    private boolean hasLater;

    EncodedGroups(RowSorter.Cursor rows, Worker worker) {
        this(rows, Collections.emptyIterator(), worker);
    }

    /** If there are several cursors, none is empty. */
    private EncodedGroups(RowSorter.Cursor rows, Iterator<RowSorter.Cursor> later, Worker worker) {
        super(worker);
        this.later = later;
        this.hasLater = later.hasNext();
        this.rows = rows;
        this.key = EncodedRow.of(worker);
    }

    @Override
    boolean advance() {
        while (hasRow()) {
            if (takenOfRun == 0 && rows.row().hasRun()) {
                openRun(rows.row().valueReader());
            }
            takenOfRun = 0;
            taken = true;
        }
        if (rows.hasEnded()) {
            return false;
        }
        inGroup = true;
        keyBytes.position(0);
        rows.row().copyKey(keyBytes);
        key.parseKey(keyBytes.array(), 0);
        return true;
    }

    @Override
    public @Nullable Object key() {
        return key.key();
    }

    @Override
    public int compareKey(Groups other) {
        return key.compareKey(((EncodedGroups) other).key);
    }

    @Override
    public boolean hasRow() {
        if (taken) {
            taken = false;
            inGroup = rows.nextOfKey() || (hasLater && rows.hasEnded() && goesOnLater());
        }
        return inGroup;
    }

    private boolean goesOnLater() {
        rows = NoInline.get(later::next);
        hasLater = later.hasNext();
        rows.next();
        EncodedRow first = rows.row();
        first.parse(first.array(), first.start());
        return first.sameKey(key);
    }

    /** The row that {@link #hasRow} found. It is valid until it has been taken and that is called again. */
    public EncodedRow row() {
        return rows.row();
    }

    boolean repeatsSortKey() {
        return rows.row().replaceOrder(lastSortKey);
    }

    /** Passes over that row. */
    public void skipRow() {
        worker.checkCancelled();
        taken = true;
    }

    /** Takes that row. */
    EncodedRow takeRow() {
        skipRow();
        return rows.row();
    }

    @Override
    public @Nullable Object takeValue() {
        if (rows.row().hasRun()) {
            return takeFromRun(rows.row());
        }
        EncodedRow row = takeRow();
        Object value = row.value();
        if (row.length() > LargeRows.MOST_IDLE_BYTES) {
            rows.release();
        }
        return value;
    }

    private @Nullable Object takeFromRun(EncodedRow row) {
        worker.checkCancelled();
        ByteReader in = row.valueReader();
        int start = in.position();
        if (takenOfRun == 0) {
            openRun(in);
        } else {
            in.skip(takenOfRun);
        }
        Object value = row.value(in);
        taken = in.position() == row.start() + row.length();
        takenOfRun = taken ? 0 : in.position() - start;
        return value;
    }

    /** Moves to a run's first value. The shuffle has counted the run as one row. */
    private void openRun(ByteReader in) {
        in.skip(1);
        worker.addRowsIn(in.readSize() - 1);
    }

    /** A generous guess, which is cheaper than measuring. */
    @Override
    public long heapBytes(@Nullable Object value) {
        return 32 + 8L * rows.row().length();
    }

    /**
     * Groups the rows that a reader puts into a sorter.
     *
     * @param stored whether the reader gives the rows as they lie. Else a unit's ranges are those of an earlier grouping,
     *     which needs them all at once.
     */
    public static Groups.Reader reader(UnitReader reader, boolean stored, RowSorter sorter, Worker worker) {
        return new Groups.Reader() {
            @Override
            public Groups read(UnitInput input) {
                if (!(stored && input instanceof UnitInput.InRanges cut)) {
                    return new EncodedGroups(sorted(input), worker);
                }
                Iterator<UnitInput.FromPart> ranges = cut.ranges().iterator();
                Iterator<RowSorter.Cursor> cursors = new Iterator<>() {
                    @Override
                    public boolean hasNext() {
                        return ranges.hasNext();
                    }

                    @Override
                    public RowSorter.Cursor next() {
                        sorter.clear();
                        return sorted(ranges.next());
                    }
                };
                return new EncodedGroups(cursors.next(), cursors, worker);
            }

            private RowSorter.Cursor sorted(UnitInput input) {
                reader.read(input);
                return sorter.sorted();
            }

            @Override
            public void clear() {
                sorter.clear();
            }
        };
    }
}
