package dev.windrow.internal.avro.container;

import dev.windrow.internal.avro.schema.AvroType;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.apache.avro.io.BinaryEncoder;

/** How the rows in blocks lie in batches: as a column for each field, or as one column of generated objects. */
public interface RowCoding extends Serializable {
    /** Decodes the rows of one file, on one thread. */
    interface Rows {
        /** The batch that {@link #decode} fills. */
        Batch batch();

        /** Passes over the whole row, even if it is bad. */
        void decode(BlockDecoder in, int row) throws IOException;
    }

    /** The Avro schema in which rows of a type are written, as JSON. */
    String schema(DataType row);

    /** The struct that holds every value of a file. */
    default DataType columns(AvroHeader header) {
        throw new IllegalStateException("Generated classes have their own fields");
    }

    /** What the header says beside the schema and the codec. */
    default Map<String, String> metadata() {
        return Map.of();
    }

    /** Throws a {@code Failure} if the file's schema, given parsed and in the header, does not suit. */
    Rows open(AvroType written, AvroHeader header, DataType wanted, Set<String> directories);

    void encode(Batch batch, int row, BinaryEncoder out) throws IOException, BadValue;
}
