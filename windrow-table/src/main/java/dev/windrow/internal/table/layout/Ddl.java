package dev.windrow.internal.table.layout;

import dev.windrow.internal.storage.Locations;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.ColumnType;
import dev.windrow.table.SqlDialect;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The statements that mount a table in another engine. */
public final class Ddl {
    /** Trino has no Hive hash for these. */
    private static final Set<ColumnType.Kind> UNHASHED_IN_TRINO = EnumSet.of(
            ColumnType.Kind.BINARY, ColumnType.Kind.DECIMAL, ColumnType.Kind.TIMESTAMP, ColumnType.Kind.TIMESTAMP_NTZ);

    private final TableLayout layout;
    private final String location;
    private final SqlDialect dialect;
    private final SqlText sql;

    public Ddl(StoredTable table, SqlDialect dialect) {
        this.layout = table.layout();
        this.location = Locations.unescape(table.location().toString());
        this.dialect = dialect;
        this.sql = new SqlText(dialect);
    }

    public List<String> statements(String name) {
        List<String> parts = List.of(name.split("\\.", -1));
        if (parts.contains("")) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" is no table name. Use one such as orders or sales.orders.");
        }
        String table = parts.stream().map(sql::name).collect(Collectors.joining("."));
        String note = declaresBuckets()
                ? ""
                : "-- The buckets are left out, as the engine is not known to have their " + layout.scheme()
                        + " hash.\n";
        String create = note + (dialect == SqlDialect.TRINO ? withProperties(table) : withClauses(table));
        if (layout.partitionColumns().isEmpty()) {
            return List.of(create);
        }
        if (dialect != SqlDialect.TRINO) {
            return List.of(create, "MSCK REPAIR TABLE " + table);
        }
        String catalog = parts.size() > 2 ? sql.name(parts.get(0)) + "." : "";
        String schema = parts.size() > 1 ? parts.get(parts.size() - 2) : "default";
        return List.of(
                create,
                "CALL " + catalog + "system.sync_partition_metadata(" + lowered(schema) + ", "
                        + lowered(parts.get(parts.size() - 1)) + ", 'FULL', false)");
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

    private List<Column> partitions() {
        return layout.partitionColumns().stream().map(layout::column).toList();
    }

    private List<Column> partitionsLast() {
        return Stream.concat(layout.fileColumns().stream(), partitions().stream())
                .toList();
    }

    private String definitions(List<Column> columns) {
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
