package dev.windrow.internal.avro.generated;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.base.Failure;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * What Avro needs to know about one generated class. It makes only the classes that this class's own schema names, so
 * a file never chooses one, and users need not list theirs as trusted in a system property.
 */
final class GeneratedModel extends SpecificData {
    private static final ClassValue<GeneratedModel> MODELS = new ClassValue<>() {
        @Override
        protected GeneratedModel computeValue(Class<?> type) {
            try {
                return new GeneratedModel(
                        (SpecificRecordBase) type.getConstructor().newInstance());
            } catch (ReflectiveOperationException e) {
                throw new Failure(
                        type.getName() + " cannot be made. A generated class is public, and so is its"
                                + " constructor without arguments.",
                        e);
            }
        }
    };

    private final Schema schema;
    private final Map<String, Class<?>> classes = new HashMap<>();
    private final SpecificDatumReader<Object> ownReader;
    private final SpecificDatumWriter<Object> writer;
    private boolean declaresUtf8;

    private GeneratedModel(SpecificRecordBase example) throws ReflectiveOperationException {
        super(example.getClass().getClassLoader());
        schema = example.getSchema();
        // The fast reader would bypass the reading of strings below.
        setFastReaderEnabled(false);
        define(schema, example.getClass());
        ownReader = reader(schema);
        writer = newWriter();
    }

    static GeneratedModel of(Class<?> type) {
        return MODELS.get(type);
    }

    Schema schema() {
        return schema;
    }

    /** The reader of what {@link #writer} wrote. Threads share both. */
    SpecificDatumReader<Object> ownReader() {
        return ownReader;
    }

    SpecificDatumWriter<Object> writer() {
        return writer;
    }

    SpecificDatumReader<Object> reader(Schema written) {
        return new SpecificDatumReader<>(written, schema, this) {
            /** A string is a better key than Avro's mutable text, and equals what users compare it with. */
            @Override
            protected Object readString(Object old, Schema expected, Decoder in) throws IOException {
                Class<?> declared = findStringClass(expected);
                if (declared != String.class && (declared != CharSequence.class || declaresUtf8)) {
                    return super.readString(old, expected, in);
                }
                Utf8 bytes = in.readString(null);
                return UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(bytes.getBytes(), 0, bytes.getByteLength()))
                        .toString();
            }
        };
    }

    private SpecificDatumWriter<Object> newWriter() {
        return new SpecificDatumWriter<>(schema, this) {
            /** Equal maps must give equal bytes, for the class to be a key. */
            @Override
            protected Iterable<Map.Entry<Object, Object>> getMapEntries(Object map) {
                List<Map.Entry<Object, Object>> entries = new ArrayList<>();
                super.getMapEntries(map).forEach(entries::add);
                entries.sort(Comparator.comparing(entry -> entry.getKey().toString()));
                return entries;
            }

            @Override
            protected void writeString(Object text, Encoder out) throws IOException {
                // Avro would write a question mark for half of a surrogate pair.
                super.writeString(
                        text instanceof String string
                                ? new Utf8(dev.windrow.internal.format.text.Utf8.encode(string))
                                : text,
                        out);
            }
        };
    }

    @Override
    public @Nullable Class<?> getClass(Schema type) {
        return isNamed(type) ? classes.get(type.getFullName()) : super.getClass(type);
    }

    private void find(Schema type) throws ReflectiveOperationException {
        if (type.getType() == Schema.Type.ARRAY) {
            find(type.getElementType());
        } else if (type.getType() == Schema.Type.MAP) {
            find(type.getValueType());
        } else if (type.isUnion()) {
            for (Schema branch : type.getTypes()) {
                find(branch);
            }
        } else if (isNamed(type) && !classes.containsKey(type.getFullName())) {
            define(type, Class.forName(getClassName(type), false, getClassLoader()));
        }
    }

    private void define(Schema type, Class<?> generated) throws ReflectiveOperationException {
        classes.put(type.getFullName(), generated);
        if (type.getType() == Schema.Type.RECORD) {
            SpecificRecordBase example =
                    (SpecificRecordBase) generated.getConstructor().newInstance();
            example.getSpecificData().getConversions().forEach(this::addLogicalTypeConversion);
            for (Field field : generated.getDeclaredFields()) {
                declaresUtf8 |= field.getGenericType().getTypeName().contains(Utf8.class.getName());
            }
            for (Schema.Field field : type.getFields()) {
                find(field.schema());
            }
        }
    }

    private static boolean isNamed(Schema type) {
        return type.getType() == Schema.Type.RECORD
                || type.getType() == Schema.Type.ENUM
                || type.getType() == Schema.Type.FIXED;
    }
}
