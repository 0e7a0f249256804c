package dev.windrow.benchmarks.data;

import dev.windrow.Context;
import dev.windrow.avro.Avro;
import dev.windrow.io.Csv;
import dev.windrow.parquet.Parquet;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Makes each input once, in a directory for each size. DuckDB writes the Parquet files, with its defaults. */
public final class DataCache {
    private static final double ROWS_AT_TPCH_SCALE_ONE = 10_000_000;

    private static final int BUCKETS = 16;

    private final Path root;

    public DataCache(Path root) {
        this.root = root;
    }

    /** Returns the directory that holds the data sets at this size, which have just been read. */
    public Path provide(List<Dataset> datasets, long rows) throws IOException {
        Path directory = Files.createDirectories(root.resolve(Long.toString(rows)));
        for (Dataset dataset : datasets) {
            Path file = dataset.in(directory);
            if (!Files.exists(file)) {
                Path partial = Path.of(file + ".partial");
                String copy = Reviews.copy(dataset, rows, partial);
                if (copy != null) {
                    execute(copy, partial);
                } else if (dataset == Dataset.AVRO_REVIEWS) {
                    partial = writeAvro(rows);
                } else if (dataset.isTable()) {
                    writeTable(dataset, rows, partial);
                } else if (dataset.isParquet()) {
                    writeParquet(dataset, rows, partial);
                } else {
                    writeText(dataset, rows, partial);
                }
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            }
            readThrough(file);
        }
        return directory;
    }

    /** Fills the page cache. Otherwise the first engine alone would wait for the disk. */
    private static void readThrough(Path input) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        try (Stream<Path> files = Files.walk(input)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                try (FileChannel channel = FileChannel.open(file)) {
                    while (channel.read(buffer.clear()) >= 0) {}
                }
            }
        }
    }

    private void writeTable(Dataset dataset, long rows, Path table) throws IOException {
        boolean events = dataset == Dataset.EVENT_TABLE;
        Dataset text = events ? Dataset.EVENTS : Dataset.USERS;
        Path file = text.in(provide(List.of(text), rows));
        try (Context ctx = Context.create()) {
            if (events) {
                Table.write(
                        ctx.read(file, Csv.of(Event.class)),
                        table,
                        Event.class,
                        BucketSpec.of(BucketScheme.SPARK, BUCKETS, "buyer"));
            } else {
                Table.write(
                        ctx.read(file, Csv.of(User.class)),
                        table,
                        User.class,
                        BucketSpec.of(BucketScheme.SPARK, BUCKETS, "id"));
            }
        }
    }

    private static void writeText(Dataset dataset, long rows, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            if (dataset.extension().equals("csv")) {
                out.write(dataset.columns().stream().map(Column::name).collect(Collectors.joining(",", "", "\n")));
            }
            for (Iterator<String> line = lines(dataset, rows).iterator(); line.hasNext(); ) {
                out.write(line.next());
                out.write('\n');
            }
        }
    }

    private static void writeParquet(Dataset dataset, long rows, Path file) throws IOException {
        Path text = Path.of(file + ".txt");
        String query = switch (dataset) {
            case SALES -> Sales.sales(rows);
            case SHOPPERS -> Sales.shoppers(rows);
            case PRODUCTS -> Sales.products();
            case CLICKS -> Clicks.clicks(rows);
            default -> {
                writeText(dataset, rows, text);
                String delimiter = dataset == Dataset.PARQUET_EVENTS ? "," : "|";
                yield "FROM " + DuckDb.readCsv(text, dataset.columns(), "header = false, delim = '" + delimiter + "'");
            }
        };
        try {
            execute("COPY (" + query + ") TO " + DuckDb.literal(file) + " (FORMAT parquet)", file);
        } finally {
            Files.deleteIfExists(text);
        }
    }

    private static void execute(String copy, Path file) throws IOException {
        try (Connection connection = DuckDb.connect(Path.of(file + ".spill"));
                Statement statement = connection.createStatement()) {
            statement.execute(copy);
        } catch (SQLException e) {
            throw new IOException("Cannot write " + file, e);
        }
    }

    private Path writeAvro(long rows) throws IOException {
        Path source = Dataset.REVIEWS.in(provide(List.of(Dataset.REVIEWS), rows));
        Path file = source.resolveSibling("partial.avro");
        try (Context ctx = Context.create()) {
            ctx.read(source, Parquet.of(Review.class))
                    .overwrite(file, Avro.of(Review.class).decimals(10, 2));
        }
        return file;
    }

    private static Stream<String> lines(Dataset dataset, long rows) {
        Generator generator = new Generator(rows);
        return switch (dataset) {
            case EVENTS, PARQUET_EVENTS, EVENT_TABLE -> generator.events();
            case SKEWED_EVENTS -> generator.skewedEvents();
            case USERS, USER_TABLE -> generator.users();
            case VISITS -> generator.visits();
            case WORDS -> generator.sentences();
            case LINEITEM, ORDERS, CUSTOMER, SUPPLIER, PART, PARTSUPP, NATION, REGION -> tpchLines(dataset, rows);
            default -> throw new IllegalArgumentException(dataset + " is made by a query");
        };
    }

    private static Stream<String> tpchLines(Dataset dataset, long rows) {
        Iterable<? extends TpchEntity> table =
                TpchTable.getTable(dataset.tableName()).createGenerator(rows / ROWS_AT_TPCH_SCALE_ONE, 1, 1);
        // Each line ends in a delimiter.
        return StreamSupport.stream(table.spliterator(), false)
                .map(TpchEntity::toLine)
                .map(line -> line.substring(0, line.length() - 1));
    }
}
