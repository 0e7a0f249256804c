package dev.windrow.internal.iceberg.write;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.iceberg.catalog.StorageIO;
import dev.windrow.internal.iceberg.catalog.TableState;
import dev.windrow.internal.iceberg.schema.TableTypes;
import dev.windrow.internal.parquet.write.ParquetWriter;
import dev.windrow.internal.schema.BadValue;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/** Writes the deleted positions of one data file: as a deletion vector in format version 3, and before it as Parquet. */
public record DeleteWriter(NewFiles files, TableState state) {
    private static final Schema COLUMNS = new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);
    private static final int ALLOWANCE = 4 << 20;

    public DeleteFile write(FileScanTask data, BitSet positions) throws IOException, BadValue {
        if (state.formatVersion() < 2) {
            throw new Failure("The Iceberg table " + state.table().name()
                    + " has format version 1, in which Windrow cannot delete single rows."
                    + " Set its property format-version to 2, or overwrite it.");
        }
        return state.formatVersion() == 2 ? parquet(data, positions) : vector(data, positions);
    }

    private DeleteFile vector(FileScanTask data, BitSet positions) throws IOException {
        OutputFile out = new StorageIO(files.storage())
                .newOutputFile(files.newLocation(data.spec(), data.partition(), "-deletes.puffin"));
        DVFileWriter writer = Deletes.writeDVs(EncryptedFiles.plainAsEncryptedOutput(out), path -> null);
        try (writer) {
            positions.stream()
                    .forEach(
                            position -> writer.delete(data.file().location(), position, data.spec(), data.partition()));
        }
        return writer.result().deleteFiles().get(0);
    }

    private DeleteFile parquet(FileScanTask data, BitSet positions) throws IOException, BadValue {
        String location = files.newLocation(data.spec(), data.partition(), "-deletes.parquet");
        byte[] path = data.file().location().getBytes(StandardCharsets.UTF_8);
        Batch batch = Batch.flat(TableTypes.row(COLUMNS));
        // The writer may read whole words past a value.
        Arrays.fill(batch.column(0).lengths, path.length);
        batch.column(0).bytes = Arrays.copyOf(path, path.length + 2 * Long.BYTES);
        try (PositionOutputStream out =
                new StorageIO(files.storage()).newOutputFile(location).create()) {
            ParquetWriter writer = new ParquetWriter(
                    FileColumns.of(COLUMNS, state.table().properties()).written(), out, ALLOWANCE, null);
            for (int position = positions.nextSetBit(0); position >= 0; ) {
                int count = 0;
                for (; position >= 0 && count < batch.capacity(); position = positions.nextSetBit(position + 1)) {
                    batch.column(1).longs[count++] = position;
                }
                batch.setSize(count);
                writer.write(batch);
            }
            writer.finish();
            // Readers tell from equal bounds that it is about one data file.
            Map<Integer, ByteBuffer> bounds = Map.of(MetadataColumns.DELETE_FILE_PATH.fieldId(), ByteBuffer.wrap(path));
            return FileMetadata.deleteFileBuilder(data.spec())
                    .ofPositionDeletes()
                    .withPath(location)
                    .withFormat(FileFormat.PARQUET)
                    .withPartition(data.partition())
                    .withFileSizeInBytes(out.getPos())
                    .withMetrics(new Metrics((long) positions.cardinality(), null, null, null, null, bounds, bounds))
                    .withReferencedDataFile(data.file().location())
                    .build();
        }
    }
}
