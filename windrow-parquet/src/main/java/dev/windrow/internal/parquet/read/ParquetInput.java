package dev.windrow.internal.parquet.read;

import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.format.BatchReader;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.InputFormat;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.parquet.metadata.Footer;
import dev.windrow.internal.parquet.wire.RandomInput;
import dev.windrow.internal.scan.Skipping;
import dev.windrow.internal.schema.DataType;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the row groups whose midpoints lie in a range. */
public final class ParquetInput implements InputFormat {
    private static final long serialVersionUID = 1L;
    private static final int BUFFER_BYTES = 4 << 20;

    /** Whether it serves the ranges of one file in one job, which then parse the footer only once. */
    private final boolean oneFile;

    private transient @Nullable SoftReference<Footer> keptFooter;

    public ParquetInput() {
        this(false);
    }

    private ParquetInput(boolean oneFile) {
        this.oneFile = oneFile;
    }

    @Override
    public List<List<Range>> cut(List<LargeFile> files, DataType wanted, JobScope job) {
        if (oneFile) {
            return InputFormat.super.cut(files, wanted, job);
        }
        List<List<Range>> cut = new ArrayList<>();
        for (LargeFile file : files) {
            cut.addAll(new ParquetInput(true).cut(List.of(file), wanted, job));
        }
        return cut;
    }

    @Override
    public boolean isColumnar() {
        return true;
    }

    @Override
    public BatchReader open(InputFile input, long start, long end, DataType wanted) throws IOException {
        return open(input, start, end, wanted, null);
    }

    @Override
    public BatchReader open(InputFile input, long start, long end, DataType wanted, @Nullable Skipping skipping)
            throws IOException {
        ParquetFile file =
                oneFile ? new ParquetFile(input.name(), RandomInput.of(input), footer(input)) : ParquetFile.open(input);
        List<ParquetFile.Part> parts = new ArrayList<>();
        for (ParquetFile.Part part : file.parts()) {
            long midpoint = (part.outline().start() + part.outline().end()) / 2;
            if (midpoint >= start && midpoint < end) {
                parts.add(part);
            }
        }
        if (parts.isEmpty()) {
            return BatchReader.empty();
        }
        ReadBudget budget = ReadBudget.of(BUFFER_BYTES, input.allowance(), 1, input.spills());
        return file.read(parts, wanted, input.directoryValues().keySet(), budget, skipping);
    }

    private synchronized Footer footer(InputFile input) throws IOException {
        Footer footer = keptFooter == null ? null : keptFooter.get();
        if (footer == null) {
            footer = ParquetFile.open(input).footer();
            keptFooter = new SoftReference<>(footer);
        }
        return footer;
    }
}
