package dev.windrow.internal.kernel;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.bind.RowViews;
import dev.windrow.schema.Row;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The kernels for a file's {@code Row}s, whose columns differ from file to file. */
final class RowKernels {
    private RowKernels() {}

    /** Builds the rows that are selected. */
    static final class Whole extends Kernel {
        private final LiveBatch batch;
        private final JavaVector out = new JavaVector(Row.class);

        Whole(LiveBatch batch) {
            this.batch = batch;
        }

        @Override
        JavaVector compute(Selection selection) {
            int[] origins = new int[selection.count];
            for (int i = 0; i < origins.length; i++) {
                origins[i] = batch.origin(selection.rows[i]);
            }
            Row[] rows = new Row[origins.length];
            if (!batch.rows().build(batch.stored(), origins, origins.length, rows)) {
                throw Replay.INSTANCE;
            }
            out.start(selection.size);
            for (int i = 0; i < rows.length; i++) {
                out.objects[selection.rows[i]] = rows[i];
            }
            return out;
        }
    }

    /** Loads a getter's column, from the file that the batch is of. */
    static final class Loader implements Supplier<@Nullable JavaVector> {
        private final LiveBatch batch;
        private final String name;
        private final Class<?> type;
        private @Nullable RowViews file;
        private RowViews.@Nullable Getter getter;

        Loader(LiveBatch batch, String name, Class<?> type) {
            this.batch = batch;
            this.name = name;
            this.type = type;
        }

        @Override
        public @Nullable JavaVector get() {
            if (getter == null || file != batch.rows()) {
                file = batch.rows();
                getter = file.getter(name, type);
            }
            return getter.of(batch.stored());
        }
    }

    /** Holds for every row, once its operand has been had. */
    static final class Evaluated extends Kernel.Narrowing {
        private final Kernel column;

        Evaluated(Kernel column) {
            this.column = column;
        }

        @Override
        void narrow(Selection selection) {
            column.check(selection);
        }
    }
}
