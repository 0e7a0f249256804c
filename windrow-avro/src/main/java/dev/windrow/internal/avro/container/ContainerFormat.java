package dev.windrow.internal.avro.container;

import dev.windrow.internal.format.BatchReader;
import dev.windrow.internal.format.Columns;
import dev.windrow.internal.format.EmptyBuckets;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.InputFormat;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.format.OwnColumns;
import dev.windrow.internal.schema.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Avro's container files as batches. */
public record ContainerFormat(RowCoding coding, BlockCodec codec, UUID sync) implements FileFormat, OwnColumns {
    /** All the pieces of an output share a sync marker, so they are joined without being decoded. */
    private record Pieces(RowCoding coding, AvroHeader header) implements OutputFormat.Concatenated {
        @Override
        public void writeHeader(OutputStream out) throws IOException {
            header.write(out);
        }

        @Override
        public BatchWriter open(OutputStream out, long allowance) {
            return new AvroWriter(header, coding, out);
        }
    }

    @Override
    public List<String> extensions() {
        return List.of(".avro");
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
    public BatchReader open(InputFile file, long start, long end, DataType wanted) throws IOException {
        return EmptyBuckets.isOne(file.name(), file.size())
                ? BatchReader.empty()
                : AvroReader.open(file, start, end, coding, wanted);
    }

    @Override
    public @Nullable Columns columns(InputFile file) throws IOException {
        if (EmptyBuckets.isOne(file.name(), file.size())) {
            return null;
        }
        try (BlockReader blocks = new BlockReader(file, file.size())) {
            return new Columns(coding.columns(blocks.open(0)), null);
        }
    }

    @Override
    public OutputFormat output(DataType schema) {
        return new Pieces(coding, new AvroHeader(coding.schema(schema), codec, sync, coding.metadata()));
    }
}
