package dev.windrow.internal.table.layout;

import dev.windrow.internal.base.Failure;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** The stored form of a manifest, which the manual documents. Members that this version does not know are skipped. */
final class ManifestJson {
    /** Version 2 has runs, which a release that knows only version 1 would drop. */
    private static final int VERSION = 2;

    private static final String FORMAT = "parquet";
    private static final JsonFactory JSON = new JsonFactory();

    private ManifestJson() {}

    static void write(Manifest manifest, OutputStream stream) throws IOException {
        TableLayout layout = manifest.layout();
        ObjectWriteContext indented = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter();
            }
        };
        try (JsonGenerator out = JSON.createGenerator(indented, stream)) {
            out.writeStartObject();
            out.writeNumberProperty("version", manifest.runs().isEmpty() ? 1 : VERSION);
            out.writeStringProperty("format", FORMAT);
            out.writeNumberProperty("generation", manifest.generation());
            out.writeStringProperty("scheme", layout.scheme().name());
            out.writeNumberProperty("buckets", layout.buckets());
            writeNames("bucketColumns", layout.bucketColumns(), out);
            writeNames("sortColumns", layout.sortColumns(), out);
            writeNames("partitionColumns", layout.partitionColumns(), out);
            writeColumns("columns", layout.columns(), out);
            if (!manifest.runs().isEmpty()) {
                writeNames("runs", manifest.runs(), out);
            }
            out.writeNumberProperty("rows", totalRows(manifest.files()));
            out.writeArrayPropertyStart("files");
            for (DataFile file : manifest.files()) {
                out.writeStartObject();
                out.writeStringProperty("path", file.path());
                out.writeNumberProperty("bucket", file.bucket());
                out.writeNumberProperty("rows", file.rows());
                out.writeNumberProperty("bytes", file.bytes());
                out.writeEndObject();
            }
            out.writeEndArray();
            out.writeEndObject();
            out.writeRaw('\n');
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    private static long totalRows(List<DataFile> files) {
        return files.stream().mapToLong(DataFile::rows).sum();
    }

    private static void writeNames(String member, List<String> names, JsonGenerator out) {
        out.writeArrayPropertyStart(member);
        names.forEach(out::writeString);
        out.writeEndArray();
    }

    private static void writeColumns(String member, List<TableColumn> columns, JsonGenerator out) {
        out.writeArrayPropertyStart(member);
        for (TableColumn column : columns) {
            out.writeStartObject();
            out.writeStringProperty("name", column.name());
            out.writeStringProperty("type", column.type());
            if (!column.isScalar()) {
                writeColumns("children", column.children(), out);
            }
            out.writeEndObject();
        }
        out.writeEndArray();
    }

    static Manifest read(InputStream stream) throws IOException {
        try (JsonParser in = JSON.createParser(ObjectReadContext.empty(), stream)) {
            check(in.nextToken() == JsonToken.START_OBJECT, "It is no JSON object.");
            Map<?, ?> root = (Map<?, ?>) tree(in);
            long version = member(root, "version", Long.class);
            if (version < 1
                    || version > VERSION
                    || !member(root, "format", String.class).equals(FORMAT)) {
                throw new Failure("The table has version " + version + " and the format " + root.get("format")
                        + ", but this release reads up to version " + VERSION + " and " + FORMAT
                        + ". Use a newer Windrow.");
            }
            TableLayout layout = layout(root);
            List<DataFile> files = new ArrayList<>();
            for (Map<?, ?> file : elements(root, "files", Map.class)) {
                long bucket = member(file, "bucket", Long.class);
                check(
                        bucket >= 0 && bucket < layout.buckets(),
                        "It puts a file in bucket " + bucket + " of " + layout.buckets() + ".");
                files.add(new DataFile(
                        member(file, "path", String.class),
                        (int) bucket,
                        member(file, "rows", Long.class),
                        member(file, "bytes", Long.class)));
            }
            Manifest manifest = new Manifest(
                    layout,
                    member(root, "generation", Long.class),
                    List.copyOf(files),
                    version == 1 ? List.of() : elements(root, "runs", String.class));
            check(manifest.paths().size() == files.size(), "It lists a file twice.");
            check(member(root, "rows", Long.class) == totalRows(files), "The rows of its files do not add up.");
            return manifest;
        } catch (JacksonException e) {
            // The parser wraps the failures of the stream, which say nothing about the file.
            if (e.getCause() instanceof IOException cause && !(cause instanceof CharConversionException)) {
                throw cause;
            }
            throw damaged(e.getOriginalMessage() + ".");
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw damaged(String.valueOf(e.getMessage()));
        }
    }

    /** Goes through a spec, so that a manifest is held to the same rules. */
    private static TableLayout layout(Map<?, ?> root) {
        List<String> order = elements(root, "sortColumns", String.class);
        BucketSpec spec = new BucketSpec(
                BucketScheme.valueOf(member(root, "scheme", String.class)),
                Math.toIntExact(member(root, "buckets", Long.class)),
                elements(root, "bucketColumns", String.class),
                !order.isEmpty(),
                order,
                elements(root, "partitionColumns", String.class),
                Map.of());
        return TableLayout.of(spec, columns(root, "columns"));
    }

    private static List<TableColumn> columns(Map<?, ?> parent, String member) {
        List<TableColumn> columns = new ArrayList<>();
        for (Map<?, ?> column : elements(parent, member, Map.class)) {
            columns.add(new TableColumn(
                    member(column, "name", String.class),
                    member(column, "type", String.class),
                    column.containsKey("children") ? columns(column, "children") : List.of()));
        }
        return List.copyOf(columns);
    }

    private static Object tree(JsonParser in) {
        if (in.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> members = new HashMap<>();
            for (String name = in.nextName(); name != null; name = in.nextName()) {
                in.nextToken();
                members.put(name, tree(in));
            }
            // A table may have very many files, and this form of a map is the smallest.
            return Map.copyOf(members);
        }
        if (in.currentToken() == JsonToken.START_ARRAY) {
            List<Object> elements = new ArrayList<>();
            while (in.nextToken() != JsonToken.END_ARRAY) {
                elements.add(tree(in));
            }
            return elements;
        }
        return in.currentToken() == JsonToken.VALUE_NUMBER_INT ? Long.valueOf(in.getLongValue()) : in.getString();
    }

    private static <V> V member(Map<?, ?> object, String name, Class<V> type) {
        return as(object.get(name), name, type);
    }

    private static <V> List<V> elements(Map<?, ?> object, String name, Class<V> type) {
        List<?> elements = member(object, name, List.class);
        return elements.stream().map(element -> as(element, name, type)).toList();
    }

    private static <V> V as(@Nullable Object value, String name, Class<V> type) {
        if (value == null || !type.isInstance(value)) {
            throw damaged("Its member \"" + name + "\" is missing or of the wrong kind.");
        }
        return type.cast(value);
    }

    private static void check(boolean sound, String problem) {
        if (!sound) {
            throw damaged(problem);
        }
    }

    private static Failure damaged(String problem) {
        return new Failure("The manifest is damaged. " + problem
                + " Restore it, or delete it and open the table with a BucketSpec.");
    }
}
