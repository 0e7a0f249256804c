package dev.windrow.internal.format.csv;

import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.format.RowOutput;
import dev.windrow.internal.format.cell.RowBuilder;
import dev.windrow.internal.format.cell.RowSlots;
import java.io.IOException;
import java.util.Iterator;

/** A template for {@link ClassCopies}. In a copy, the constructor and the job's steps compile into one piece. */
final class RowLoop implements RowPump {
    private final RowBuilder builder;
    private final RowOutput<Object> out;

    RowLoop(RowBuilder builder, RowOutput<Object> out) {
        this.builder = builder;
        this.out = out;
    }

    @Override
    public void run(Iterator<RowSlots> rows, RowHandler handler, RangeParser range) {
        while (rows.hasNext()) {
            RowSlots slots = rows.next();
            if (handler.good()) {
                push(slots, range);
            } else {
                range.rejectRow();
            }
        }
    }

    @Override
    public void run(PlainRows rows, RangeParser range) throws IOException {
        RowSlots slots = rows.slots();
        while (rows.next()) {
            push(slots, range);
        }
    }

    private void push(RowSlots slots, RangeParser range) {
        Object row;
        try {
            row = builder.build(slots);
        } catch (Throwable thrown) {
            range.rejectRefused(thrown);
            return;
        }
        out.accept(row);
    }
}
