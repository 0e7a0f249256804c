package dev.windrow.internal.iceberg.write;

import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.iceberg.catalog.StorageIO;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.internal.parquet.write.ParquetOutput;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** Makes one data file from pieces of one partition, by copying their row groups, and measures it. */
record PieceJoin(PieceWriters plan, MetricsConfig config, List<FanOut.DataPiece> pieces)
        implements JobScope.Call<PieceJoin.Joined> {
    record Joined(FanOut.DataPiece file, Metrics metrics, List<Long> rowGroupOffsets) implements Serializable {}

    private record StoredPiece(Storage storage, URI file, long size, OutputStream joined)
            implements OutputFormat.WrittenPiece {
        @Override
        public InputStream open(long offset) throws IOException {
            return storage.open(file, offset);
        }

        @Override
        public void copy(long start, long end) throws IOException {
            storage.copy(new Storage.ByteRange(file, start, end), joined);
        }
    }

    /** Each partition's pieces in order, in groups that stay within the size wanted of a file. */
    static List<PieceJoin> plan(PieceWriters plan, MetricsConfig config, List<FanOut.DataPiece> pieces) {
        List<PieceJoin> joins = new ArrayList<>();
        Map<@Nullable List<@Nullable Object>, PieceJoin> latest = new HashMap<>();
        for (FanOut.DataPiece piece : pieces) {
            PieceJoin join = latest.get(piece.partition());
            if (join == null
                    || join.pieces.stream().mapToLong(FanOut.DataPiece::size).sum() + piece.size()
                            > plan.targetBytes()) {
                join = new PieceJoin(plan, config, new ArrayList<>());
                latest.put(piece.partition(), join);
                joins.add(join);
            }
            join.pieces.add(piece);
        }
        return joins;
    }

    @Override
    public Joined run(TaskScope task) throws IOException, BadValue {
        Storage storage = task.storage();
        FanOut.DataPiece whole = pieces.size() == 1 ? pieces.get(0) : join(task);
        storage.flush(whole.file());
        try (Storage.Handle handle = storage.openHandle(whole.file())) {
            ParquetFile file = ParquetFile.open("a new data file", handle::read, whole.size());
            return new Joined(
                    whole,
                    FileMetrics.of(file, plan.columns().schema(), config),
                    file.parts().stream().map(part -> part.outline().start()).toList());
        }
    }

    private FanOut.DataPiece join(TaskScope task) throws IOException {
        URI file = plan.newFile();
        try (PositionOutputStream out = StorageIO.create(task.storage(), file)) {
            new ParquetOutput(plan.binder().schema(), plan.columns().options(), task.spills())
                    .join(
                            pieces.stream()
                                    .<OutputFormat.WrittenPiece>map(
                                            piece -> new StoredPiece(task.storage(), piece.file(), piece.size(), out))
                                    .toList(),
                            plan.columns().written(),
                            out);
            return new FanOut.DataPiece(pieces.get(0).partition(), file, out.getPos());
        }
    }
}
