package dev.windrow.avro;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Files as Avro's own library writes and reads them. */
final class AvroFiles {
    private AvroFiles() {}

    /** A record of fields given as {@code name: type}, the type being JSON with single quotes. */
    static Schema schema(String... fields) {
        List<String> members = new ArrayList<>();
        for (String field : fields) {
            String[] parts = field.split(": ", 2);
            members.add("{'name':'" + parts[0] + "','type':" + parts[1] + "}");
        }
        return new Schema.Parser()
                .parse(("{'type':'record','name':'dev.windrow.avro.shop.Order','fields':" + members + "}")
                        .replace('\'', '"'));
    }

    static GenericRecord row(Schema schema, Object... values) {
        GenericRecord row = new GenericData.Record(schema);
        for (int i = 0; i < values.length; i++) {
            row.put(i, values[i]);
        }
        return row;
    }

    static Path write(Path file, GenericRecord... rows) throws IOException {
        return write(file, List.of(rows), writer -> writer);
    }

    static Path write(Path file, List<GenericRecord> rows, String codec) throws IOException {
        return write(file, rows, writer -> writer.setSyncInterval(64).setCodec(CodecFactory.fromString(codec)));
    }

    static Path write(
            Path file,
            List<GenericRecord> rows,
            Function<DataFileWriter<GenericRecord>, DataFileWriter<GenericRecord>> options)
            throws IOException {
        try (DataFileWriter<GenericRecord> writer = options.apply(new DataFileWriter<>(new GenericDatumWriter<>()))) {
            writer.create(rows.get(0).getSchema(), file.toFile());
            for (GenericRecord row : rows) {
                writer.append(row);
            }
        }
        return file;
    }

    static List<GenericRecord> read(Path file) throws IOException {
        List<GenericRecord> rows = new ArrayList<>();
        try (DataFileReader<GenericRecord> reader = new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
            reader.forEach(rows::add);
        }
        return rows;
    }
}
