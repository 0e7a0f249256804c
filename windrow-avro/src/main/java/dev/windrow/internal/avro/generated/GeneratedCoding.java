package dev.windrow.internal.avro.generated;

import dev.windrow.internal.avro.container.AvroHeader;
import dev.windrow.internal.avro.container.BlockCodec;
import dev.windrow.internal.avro.container.BlockDecoder;
import dev.windrow.internal.avro.container.RowCoding;
import dev.windrow.internal.avro.schema.AvroType;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.format.WriterCalendar;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/** Rows as a class that Avro's compiler generated, resolved by Avro's rules for defaults, aliases and unions. */
public record GeneratedCoding(Class<?> type) implements RowCoding {
    public GeneratedCoding {
        if (!SpecificRecordBase.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(type.getName() + " is neither a record nor a class that Avro generated."
                    + " Declare a record with one component for each field.");
        }
    }

    @Override
    public String schema(DataType row) {
        return GeneratedModel.of(type).schema().toString();
    }

    @Override
    public Rows open(AvroType schema, AvroHeader header, DataType wanted, Set<String> directories) {
        GeneratedModel model = GeneratedModel.of(type);
        try {
            Schema written = schemaOf(header);
            Schema renamed = Schema.applyAliases(written, model.schema());
            Meanings.checkSame(renamed, model.schema());
            Meanings.checkDirectories(renamed, model.schema(), directories);
            return new Generated(
                    schema, Batch.flat(wanted), model.reader(written), WriterCalendar.of(header.metadata()));
        } catch (AvroRuntimeException | IOException e) {
            throw new Failure("Avro refuses the file's schema: " + e.getMessage(), e);
        }
    }

    /** A file's names go unchecked, which Avro 1.11 and 1.12 offer in the same way only to the reader of a header. */
    private static Schema schemaOf(AvroHeader header) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new AvroHeader(header.schema(), BlockCodec.NULL, header.sync(), Map.of()).write(bytes);
        try (DataFileStream<Object> file =
                new DataFileStream<>(new ByteArrayInputStream(bytes.toByteArray()), new GenericDatumReader<>())) {
            return file.getSchema();
        }
    }

    @Override
    public void encode(Batch batch, int row, BinaryEncoder out) {
        Object value = batch.column(0).objects[row];
        if (value == null) {
            throw new Failure("A row is null, which an Avro file cannot hold. Filter such rows out.");
        }
        try {
            GeneratedModel.of(type).writer().write(value, out);
        } catch (IOException | RuntimeException e) {
            throw new Failure("Cannot write " + type.getSimpleName() + ": " + e.getMessage(), e);
        }
    }

    private static final class Generated implements Rows {
        private final AvroType schema;
        private final Batch batch;
        private final DatumReader<Object> reader;
        private final WriterCalendar calendar;
        private @Nullable BinaryDecoder bytes;
        private @Nullable BadValue problem;

        Generated(AvroType schema, Batch batch, DatumReader<Object> reader, WriterCalendar calendar) {
            this.schema = schema;
            this.batch = batch;
            this.reader = reader;
            this.calendar = calendar;
        }

        @Override
        public Batch batch() {
            return batch;
        }

        @Override
        public void decode(BlockDecoder in, int row) throws IOException {
            // Avro's reader believes any length, so it sees only rows that have been measured.
            int start = in.position();
            problem = null;
            if (calendar.firstSecond() == Long.MIN_VALUE) {
                in.skip(schema);
            } else {
                checkDates(in, schema);
            }
            bytes = DecoderFactory.get().binaryDecoder(in.array(), start, in.position() - start, bytes);
            try {
                batch.column(0).set(row, reader.read(null, bytes));
            } catch (IOException | RuntimeException e) {
                problem =
                        new BadValue(e.getMessage() + ". Generate the class from the file's schema, or read a record.");
            }
            if (problem != null) {
                batch.reject(row, problem);
            }
        }

        /** Passes over a value. Avro's library knows nothing of a writer's legacy calendar. */
        private void checkDates(BlockDecoder in, AvroType type) throws IOException {
            switch (type.kind()) {
                case INT, LONG -> {
                    try {
                        type.checkCalendar(in.readLong(), calendar);
                    } catch (BadValue e) {
                        problem = e;
                    }
                }
                case UNION ->
                    checkDates(
                            in, type.children().get(in.readIndex(type.children().size())));
                case RECORD -> {
                    in.enter();
                    for (AvroType field : type.children()) {
                        checkDates(in, field);
                    }
                    in.leave();
                }
                case ARRAY, MAP -> checkItems(in, type);
                default -> in.skip(type);
            }
        }

        private void checkItems(BlockDecoder in, AvroType container) throws IOException {
            in.enter();
            for (long count = in.readCount(); count > 0; count = in.readCount()) {
                for (long i = 0; i < count; i++) {
                    if (container.kind() == AvroType.Tag.MAP) {
                        in.takeBytes(container);
                    }
                    checkDates(in, container.element());
                }
            }
            in.leave();
        }
    }

    /** Such a class has getters and setters too. Its ancestors go by name, since loading them takes a while. */
    public static boolean isGenerated(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return parent != null && (parent.getName().startsWith("org.apache.avro.specific.") || isGenerated(parent));
    }
}
