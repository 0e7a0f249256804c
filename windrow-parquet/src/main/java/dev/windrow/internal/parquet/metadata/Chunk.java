package dev.windrow.internal.parquet.metadata;

import dev.windrow.internal.parquet.schema.Physical;
import dev.windrow.internal.parquet.wire.Damage;
import dev.windrow.internal.parquet.wire.Numbered;
import dev.windrow.internal.parquet.wire.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The pages of one column in one row group, which lie together in the file.
 *
 * @param encodings a bit for each encoding's number
 * @param entries the number of values and nulls
 * @param start the offset of the first page, which is the dictionary if there is one
 * @param dataStart the offset of the first page of data
 * @param writtenScale for a decimal whose scale the user left to us, the largest among the values written; else -1
 */
public record Chunk(
        Physical physical,
        int compression,
        int encodings,
        long entries,
        long start,
        long dataStart,
        long size,
        long uncompressedSize,
        Statistics statistics,
        int writtenScale) {
    private static final int FILE_PATH = 1;
    private static final int FILE_OFFSET = 2;
    private static final int METADATA = 3;
    private static final int ENCRYPTION = 8;

    private static final int TYPE = 1;
    private static final int ENCODINGS = 2;
    private static final int PATH = 3;
    private static final int CODEC = 4;
    private static final int VALUES = 5;
    private static final int UNCOMPRESSED_SIZE = 6;
    private static final int COMPRESSED_SIZE = 7;
    private static final int PROPERTIES = 8;
    private static final int DATA_OFFSET = 9;
    private static final int DICTIONARY_OFFSET = 11;
    private static final int STATISTICS = 12;

    private static final String SCALE_PROPERTY = "windrow.scale";

    /** The same chunk, copied to a later place. */
    Chunk moved(long distance) {
        return new Chunk(
                physical,
                compression,
                encodings,
                entries,
                start + distance,
                dataStart + distance,
                size,
                uncompressedSize,
                statistics,
                writtenScale);
    }

    static Chunk read(Struct chunk) {
        if (chunk.has(ENCRYPTION)) {
            throw Damage.unsupported("encryption");
        } else if (chunk.has(FILE_PATH) && chunk.bytes(FILE_PATH).length > 0) {
            throw Damage.unsupported("columns kept in other files");
        }
        Struct column = chunk.struct(METADATA);
        int encodings = 0;
        for (long encoding : column.list(ENCODINGS, Long.class)) {
            encodings |= 1 << (int) encoding;
        }
        // Some writers give 0 for a dictionary that is absent, and some give no offset for one that is there.
        long data = column.size(DATA_OFFSET);
        long dictionary = column.has(DICTIONARY_OFFSET) ? column.number(DICTIONARY_OFFSET) : 0;
        String scale = Footer.readProperties(column, PROPERTIES).getOrDefault(SCALE_PROPERTY, "");
        return new Chunk(
                Numbered.find(Physical.values(), column.count(TYPE)),
                column.count(CODEC),
                encodings,
                column.size(VALUES),
                dictionary > 0 && dictionary < data ? dictionary : data,
                data,
                column.size(COMPRESSED_SIZE),
                column.size(UNCOMPRESSED_SIZE),
                column.has(STATISTICS) ? Statistics.read(column.struct(STATISTICS)) : Statistics.UNKNOWN,
                !scale.isEmpty() && scale.matches("[0-9]{1,2}") ? Integer.parseInt(scale) : -1);
    }

    Struct write(List<String> path) {
        List<Integer> used = new ArrayList<>();
        for (int rest = encodings; rest != 0; rest &= rest - 1) {
            used.add(Integer.numberOfTrailingZeros(rest));
        }
        Struct column = new Struct()
                .with(TYPE, physical.number())
                .with(ENCODINGS, used)
                .with(PATH, path)
                .with(CODEC, compression)
                .with(VALUES, entries)
                .with(UNCOMPRESSED_SIZE, uncompressedSize)
                .with(COMPRESSED_SIZE, size)
                .with(DATA_OFFSET, dataStart)
                .with(DICTIONARY_OFFSET, start < dataStart ? start : null)
                .with(STATISTICS, statistics.write());
        if (writtenScale >= 0) {
            column.with(PROPERTIES, Footer.writeProperties(Map.of(SCALE_PROPERTY, Integer.toString(writtenScale))));
        }
        return new Struct().with(FILE_OFFSET, 0L).with(METADATA, column);
    }
}
