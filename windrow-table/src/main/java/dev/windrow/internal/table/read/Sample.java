package dev.windrow.internal.table.read;

import dev.windrow.Partitioner;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.parquet.mapping.NaturalShapes;
import dev.windrow.internal.parquet.mapping.Shape;
import dev.windrow.internal.parquet.read.ParquetCursor;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.DataFile;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Some keys of one file. */
public record Sample(DataFile file, List<List<@Nullable Object>> keys) {
    private static final int MOST_FILES = 256;
    private static final int KEYS_FOR_A_ROW_GROUP = 32;
    private static final int BUFFER_BYTES = 64 << 10;

    /** Samples every file or, of very many, some from all over the range of buckets. */
    public static List<Sample> of(Storage storage, URI table, List<DataFile> files, List<String> columns)
            throws IOException {
        List<DataFile> byBucket =
                files.stream().sorted(Comparator.comparingInt(DataFile::bucket)).toList();
        int count = Math.min(MOST_FILES, files.size());
        List<Sample> samples = new ArrayList<>();
        for (long i = 1; i <= count; i++) {
            samples.add(of(storage, table, byBucket.get((int) (i * files.size() / count - 1)), columns));
        }
        return samples;
    }

    /** The first keys of the first and the last row group. */
    static Sample of(Storage storage, URI table, DataFile file, List<String> columns) throws IOException {
        ParquetFile parquet = file.open(storage, table);
        List<Shape.Member> members = new ArrayList<>();
        try {
            for (String name : columns) {
                members.add(NaturalShapes.row(parquet.root()).members().get(KeyCells.position(parquet, name)));
            }
        } catch (Failure e) {
            throw e.reading(Locations.display(file.in(table)));
        }
        List<ParquetFile.Part> parts = parquet.parts();
        List<List<@Nullable Object>> keys = new ArrayList<>();
        for (int part = 0; part < parts.size(); part += Math.max(1, parts.size() - 1)) {
            addKeys(
                    parquet.cursor(
                            new Shape.Row(Object[].class, members),
                            List.of(parts.get(part)),
                            BUFFER_BYTES,
                            false,
                            parquet.failing()),
                    keys);
        }
        return new Sample(file, keys);
    }

    private static void addKeys(ParquetCursor<@Nullable Object[]> rows, List<List<@Nullable Object>> keys)
            throws IOException {
        int enough = keys.size() + KEYS_FOR_A_ROW_GROUP;
        @Nullable Object[] previous = null;
        for (@Nullable Object[] row = rows.next(); row != null && keys.size() < enough; row = rows.next()) {
            if (!Arrays.deepEquals(row, previous)) {
                keys.add(Arrays.asList(row));
            }
            previous = row;
        }
    }

    /** The first key that the partitioner would put in another bucket, or cannot place. */
    Optional<List<@Nullable Object>> misplacedBy(Partitioner buckets) {
        for (List<@Nullable Object> key : keys) {
            try {
                if (buckets.getPartition(key) != file.bucket()) {
                    return Optional.of(key);
                }
            } catch (IllegalArgumentException e) {
                return Optional.of(key);
            }
        }
        return Optional.empty();
    }
}
