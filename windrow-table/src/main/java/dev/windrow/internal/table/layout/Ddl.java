package dev.windrow.internal.table.layout;

import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.ColumnType;
import dev.windrow.table.SqlDialect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The statements that mount a table in another engine. */
public final class Ddl {
    /** Trino has no Hive hash for these. */
    private static final Set<ColumnType.Kind> UNHASHED_IN_TRINO = EnumSet.of(
            ColumnType.Kind.BINARY, ColumnType.Kind.DECIMAL, ColumnType.Kind.TIMESTAMP, ColumnType.Kind.TIMESTAMP_NTZ);

    private static final String GLOB = "*?[]{}\\";

    private final TableLayout layout;
    private final String location;
    private final SqlDialect dialect;
    private final SqlText sql;
    private final List<String> directories;

    /** Takes the directories of the partitions, each with a slash after it. */
    public Ddl(StoredTable table, SqlDialect dialect, List<String> directories) {
        this.directories = directories;
        String address = Locations.unescape(Secrets.without(table.location().toString()));
        this.layout = table.layout();
        this.location = dialect == SqlDialect.ATHENA ? address.replaceFirst("^s3[an]:", "s3:") : address;
        this.dialect = dialect;
        this.sql = new SqlText(dialect);
    }

    /** For the table as it is now. Throws {@link IllegalArgumentException} if engines would misread a partition. */
    public static Ddl of(Storage storage, StoredTable table, SqlDialect dialect) throws IOException {
        Manifest now = table.current(storage);
        List<String> directories =
                now.files().stream().map(DataFile::directory).distinct().toList();
        for (String directory : directories) {
            Locations.directoryValues(directory).forEach((column, value) -> {
                if ("".equals(value) || Locations.HIVE_NULL.equals(value)) {
                    throw new IllegalArgumentException("The partition column " + BadValue.show(column) + " holds "
                            + BadValue.show(value) + " in " + directory + ", which " + dialect
                            + " refuses or takes for null. Overwrite the table with null or another text there.");
                }
            });
        }
        return new Ddl(new StoredTable(table.location(), now.layout()), dialect, directories);
    }

    public List<String> statements(String name) {
        checkReadable();
        String table = qualified(name);
        String notes = declaresBuckets()
                ? ""
                : "-- The buckets are left out, as the engine is not known to have their " + layout.scheme()
                        + " hash.\n";
        if (dialect == SqlDialect.ATHENA && !location.startsWith("s3:")) {
            notes += "-- Athena reads only from S3. Copy the table there, and put its s3:// address in LOCATION.\n";
        }
        String create = notes + (dialect == SqlDialect.TRINO ? withProperties(table) : withClauses(table));
        return Stream.concat(Stream.of(create), registration(name).stream()).toList();
    }

    /** What an engine that has mounted the table must run to see a later write. */
    public List<String> refresh(String name) {
        checkReadable();
        String table = qualified(name);
        List<String> statements = new ArrayList<>(registration(name));
        if (dialect == SqlDialect.SPARK) {
            // A session keeps its listing of the files.
            statements.add("REFRESH TABLE " + table);
        }
        return List.copyOf(statements);
    }

    private void checkReadable() {
        boolean globs = dialect == SqlDialect.SPARK || dialect == SqlDialect.HIVE;
        if (globs && location.chars().anyMatch(unit -> GLOB.indexOf(unit) >= 0)) {
            throw new IllegalArgumentException(dialect + " would take the table's path for a glob, and read other"
                    + " directories or none. Move the table to a path that has none of " + GLOB + ".");
        }
        for (TableColumn column : partitions()) {
            if (dialect != SqlDialect.SPARK && column.scalarType().kind() == ColumnType.Kind.TIMESTAMP) {
                throw new IllegalArgumentException("The partition column " + BadValue.show(column.name())
                        + " is an Instant, and " + dialect + " cannot read a zone in a directory's name."
                        + " Partition the table by a LocalDate or a LocalDateTime.");
            }
        }
    }

    private String qualified(String name) {
        List<String> parts = List.of(name.split("\\.", -1));
        if (parts.contains("")) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" is no table name. Use one such as orders or sales.orders.");
        }
        return parts.stream().map(sql::name).collect(Collectors.joining("."));
    }

    /** The statements that enter the partitions in the engine's catalog. */
    private List<String> registration(String name) {
        List<String> columns = layout.partitionColumns();
        if (columns.isEmpty()) {
            return List.of();
        }
        if (dialect == SqlDialect.ATHENA
                && !columns.stream().allMatch(column -> column.equals(column.toLowerCase(Locale.ROOT)))) {
            // Athena's repair passes over directories whose names have capitals.
            return directories.stream()
                    .map(directory -> addition(name, directory))
                    .toList();
        }
        return List.of(dialect == SqlDialect.TRINO ? synchronization(name) : "MSCK REPAIR TABLE " + qualified(name));
    }

    private String addition(String name, String directory) {
        StringJoiner values = new StringJoiner(", ", " (", ")");
        Locations.directoryValues(directory)
                .forEach((column, value) -> values.add(sql.name(column.toLowerCase(Locale.ROOT)) + " = "
                        + sql.literal(Objects.requireNonNullElse(value, Locations.HIVE_NULL))));
        return "ALTER TABLE " + qualified(name) + " ADD IF NOT EXISTS PARTITION" + values + " LOCATION "
                + sql.literal(location + "/" + directory);
    }

    private String synchronization(String name) {
        List<String> parts = List.of(name.split("\\.", -1));
        String catalog = parts.size() > 2 ? sql.name(parts.get(0)) + "." : "";
        String schema = parts.size() > 1 ? parts.get(parts.size() - 2) : "default";
        return "CALL " + catalog + "system.sync_partition_metadata(" + lowered(schema) + ", "
                + lowered(parts.get(parts.size() - 1)) + ", 'FULL', false)";
    }

    private boolean declaresBuckets() {
        boolean spark = layout.scheme() == BucketScheme.SPARK;
        boolean trinoHashes = layout.keyTypes().stream().noneMatch(type -> UNHASHED_IN_TRINO.contains(type.kind()));
        return switch (dialect) {
            case SPARK -> spark;
            case HIVE -> !spark;
            case TRINO -> !spark && trinoHashes;
            case ATHENA -> layout.scheme() != BucketScheme.HIVE_V2 && trinoHashes;
        };
    }

    private int hiveVersion() {
        return layout.scheme() == BucketScheme.HIVE_V2 ? 2 : 1;
    }

    private String withClauses(String table) {
        boolean spark = dialect == SqlDialect.SPARK;
        List<String> lines = new ArrayList<>();
        lines.add(
                spark
                        ? "CREATE TABLE " + table + definitions(partitionsLast()) + " USING parquet"
                        : "CREATE EXTERNAL TABLE " + table + definitions(layout.fileColumns()));
        if (!layout.partitionColumns().isEmpty()) {
            lines.add("PARTITIONED BY" + (spark ? names(layout.partitionColumns()) : definitions(partitions())));
        }
        if (declaresBuckets()) {
            boolean sorted = layout.sorted() && dialect != SqlDialect.ATHENA;
            lines.add("CLUSTERED BY" + names(layout.bucketColumns())
                    + (sorted ? " SORTED BY" + names(layout.sortColumns()) : "") + " INTO " + layout.buckets()
                    + " BUCKETS");
        }
        if (!spark) {
            lines.add("STORED AS PARQUET");
        }
        lines.add("LOCATION " + sql.literal(dialect == SqlDialect.ATHENA ? location + "/" : location));
        if (declaresBuckets() && !spark) {
            lines.add(
                    layout.scheme() == BucketScheme.SPARK
                            ? "TBLPROPERTIES ('bucketing_format' = 'spark')"
                            : "TBLPROPERTIES ('bucketing_version' = '" + hiveVersion() + "')");
        }
        return String.join("\n", lines);
    }

    private String withProperties(String table) {
        List<String> properties =
                new ArrayList<>(List.of("format = 'PARQUET'", "external_location = " + sql.literal(location)));
        if (!layout.partitionColumns().isEmpty()) {
            properties.add("partitioned_by = " + array(layout.partitionColumns()));
        }
        if (declaresBuckets()) {
            properties.add("bucketed_by = " + array(layout.bucketColumns()));
            properties.add("bucket_count = " + layout.buckets());
            properties.add("bucketing_version = " + hiveVersion());
            if (layout.sorted()) {
                properties.add("sorted_by = " + array(layout.sortColumns()));
            }
        }
        return "CREATE TABLE " + table + definitions(partitionsLast()) + " WITH" + block(properties);
    }

    private List<TableColumn> partitions() {
        return layout.partitionColumns().stream().map(layout::column).toList();
    }

    private List<TableColumn> partitionsLast() {
        return Stream.concat(layout.fileColumns().stream(), partitions().stream())
                .toList();
    }

    private String definitions(List<TableColumn> columns) {
        return block(columns.stream()
                .map(column -> sql.name(column.name()) + " " + sql.type(column))
                .toList());
    }

    private static String block(List<String> items) {
        return " (\n  " + String.join(",\n  ", items) + "\n)";
    }

    private String names(List<String> columns) {
        return columns.stream().map(sql::name).collect(Collectors.joining(", ", " (", ")"));
    }

    private String array(List<String> columns) {
        return columns.stream().map(this::lowered).collect(Collectors.joining(", ", "ARRAY[", "]"));
    }

    /** Trino keeps names in lower case. */
    private String lowered(String name) {
        return sql.literal(name.toLowerCase(Locale.ROOT));
    }
}
