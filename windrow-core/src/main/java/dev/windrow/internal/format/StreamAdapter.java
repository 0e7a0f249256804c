package dev.windrow.internal.format;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.schema.DataType;
import dev.windrow.io.StreamFormat;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** A user's format, as batches of one column that holds the rows. */
public record StreamAdapter(StreamFormat<Object> user) implements FileFormat, InputFormat, OutputFormat.Sequential {
    public StreamAdapter {
        if (!user.extension().matches("(\\.[\\w-]+)+")) {
            throw new IllegalArgumentException(
                    "The extension of " + user.getClass().getName() + " is \"" + user.extension()
                            + "\". Give a dot and then letters or digits, such as \".dat\".");
        }
    }

    @Override
    public List<String> extensions() {
        return List.of(user.extension().toLowerCase(Locale.ROOT));
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public InputFormat input() {
        return this;
    }

    @Override
    public OutputFormat output(DataType schema) {
        return this;
    }

    @Override
    public List<List<Range>> cut(List<LargeFile> files, DataType wanted, JobScope job) {
        return files.stream()
                .map(file -> List.of(new Range(0, file.offset(file.ranges()), this)))
                .toList();
    }

    @Override
    public BatchReader open(InputFile file, long start, long end, DataType wanted) throws IOException {
        return new Rows(file.name(), new BufferedInputStream(file.open(0), file.bufferBytes()), wanted);
    }

    @Override
    public BatchWriter open(OutputStream out, long allowance) throws IOException {
        StreamFormat.Writer<Object> writer = call(() -> user.writer(CloseShieldOutputStream.wrap(out)));
        return new BatchWriter() {
            @Override
            public void write(Batch batch) throws IOException {
                call(() -> {
                    for (int row = 0; row < batch.size(); row++) {
                        writer.write(Objects.requireNonNull(
                                batch.column(0).objects[row], "A row is null, which a file cannot show."));
                    }
                    return batch;
                });
            }

            @Override
            public void finish() throws IOException {
                call(() -> {
                    writer.finish();
                    return writer;
                });
            }
        };
    }

    private static <R> R call(Callable<R> code) throws IOException {
        try {
            return code.call();
        } catch (IOException e) {
            throw e;
        } catch (Exception e) {
            throw Failure.of(e);
        }
    }

    /** A batch has one row, since a reader may give the same object again. */
    private final class Rows extends BatchReader.RowByRow {
        private final String name;
        private final InputStream in;
        private StreamFormat.@Nullable Reader<Object> reader;
        private long number;

        Rows(String name, InputStream in, DataType row) {
            super(Batch.boxed(row, 1));
            this.name = name;
            this.in = in;
        }

        @Override
        protected void fill(Batch batch) {
            try {
                number++;
                if (reader == null) {
                    reader = user.reader(in);
                }
                Object row = reader.next();
                if (row != null) {
                    batch.column(0).set(0, row);
                    batch.setSize(1);
                }
            } catch (Exception e) {
                throw Failure.of(e).reading(name + ", " + place(0));
            }
        }

        @Override
        public String place(int row) {
            return "row " + number;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
