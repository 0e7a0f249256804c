package dev.windrow.benchmarks.windrow;

import dev.windrow.Context;
import dev.windrow.Output;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.avro.Avro;
import dev.windrow.benchmarks.data.Review;
import dev.windrow.benchmarks.job.Answer;
import dev.windrow.benchmarks.job.Trial;
import dev.windrow.benchmarks.job.Written;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.io.Text;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes every format. The flat files are read as one record that has every column. */
record FormatJobs(Context ctx, Trial trial) {
    private record Address(String city) {}

    private record Shopper(long id, Address address) {}

    private record Item(String sku, int quantity, BigDecimal price) {}

    private record Basket(long id, Shopper shopper, List<Item> items) {}

    private record Rated(
            long id,
            long shopper,
            LocalDate bought,
            LocalDateTime posted,
            BigDecimal points,
            @Nullable Double score,
            String city,
            @Nullable String body) {}

    Answer run() {
        Written written = new Written(trial);
        return switch (trial.job()) {
            case READ_CSV, READ_GZIP, READ_SMALL_FILES -> byCity(Csv.of(Review.class));
            case WHOLE_TEXT_FILES ->
                total(ctx.wholeTextFiles(input() + "/*/*.csv")
                        .map(file -> file.second().length()));
            case BINARY_FILES -> total(ctx.binaryFiles(input() + "/*/*.csv").map(file -> file.second().length));
            case READ_JSON, READ_GZIP_JSON, READ_DOCUMENT -> byCity(JsonLines.of(Review.class));
            case READ_ZSTD, READ_PARTITIONS -> byCity(Parquet.of(Review.class));
            case READ_AVRO -> byCity(Avro.of(Review.class));
            case READ_LINES ->
                Answer.ofRecords(List.of(
                        read(Text.lines()).filter(line -> line.contains("ab")).count()));
            case NESTED_JSON -> takings(JsonLines.of(Basket.class));
            case NESTED_PARQUET -> takings(Parquet.of(Basket.class));
            case WRITE_LINES -> write(read(Text.lines()).filter(line -> line.contains("ab")), Text.lines());
            case WRITE_NESTED_JSON -> write(someBaskets(), JsonLines.of(Basket.class));
            case WRITE_NESTED_PARQUET -> write(someBaskets(), Parquet.of(Basket.class));
            case WRITE_CSV, WRITE_GZIP -> write(rated(), Csv.of(Rated.class));
            case WRITE_JSON -> write(rated(), JsonLines.of(Rated.class));
            case WRITE_PARQUET -> write(rated(), Parquet.of(Rated.class));
            case WRITE_ZSTD -> write(rated(), Parquet.of(Rated.class).compression(Parquet.Compression.ZSTD));
            case WRITE_TABLE -> {
                Table.write(rated(), written.path(), Rated.class, BucketSpec.of(BucketScheme.SPARK, 16, "shopper"));
                yield written;
            }
            case GROW_PARTITIONS -> {
                ctx.run(cities().replacingPartitions());
                ctx.run(cities().appending());
                ctx.run(cities().appending());
                yield written;
            }
            case CSV_TO_PARQUET -> write(read(Csv.of(Review.class)), Parquet.of(Review.class));
            case WRITE_PARTITIONS -> {
                ctx.run(cities());
                yield written;
            }
            case WRITE_AVRO -> {
                Path file = trial.output().resolve("out.avro");
                rated().write(file, Avro.of(Rated.class));
                yield () -> write(ctx.read(file, Avro.of(Rated.class)), Parquet.of(Rated.class))
                        .digest();
            }
            default -> throw new IllegalArgumentException(trial.job() + " is not about formats");
        };
    }

    private Answer byCity(Format<Review> format) {
        LocalDate february = LocalDate.of(2025, 2, 1);
        return Answer.ofRecords(read(format)
                .filter(review -> review.verified()
                        && !review.bought().isBefore(february)
                        && review.score() != null
                        && review.score() > 5)
                .groupBy(Review::city)
                .aggregate(Aggregators.zip(
                        Aggregators.count(),
                        Aggregators.sumDecimal(Review::price),
                        Aggregators.sumLong(review -> review.posted().getHour()),
                        Aggregators.sumLong(review ->
                                review.body() == null ? 0 : review.body().length()),
                        Totals::new))
                .collect());
    }

    private record Totals(long reviews, BigDecimal price, long hours, long characters) {}

    private Answer takings(Format<Basket> format) {
        return Answer.ofRecords(read(format)
                .flatMap(basket -> basket.items().stream()
                        .map(item -> Pair.of(
                                basket.shopper().address().city(),
                                item.price().multiply(BigDecimal.valueOf(item.quantity()))))
                        .toList())
                .groupBy(Pair::first, Pair::second)
                .reduce(BigDecimal::add)
                .collect());
    }

    private Pipe<Basket> someBaskets() {
        return read(Parquet.of(Basket.class)).filter(basket -> basket.shopper().id() % 4 == 0);
    }

    private Pipe<Rated> rated() {
        return read(Parquet.of(Review.class))
                .filter(review -> review.stars() > 1)
                .map(review -> new Rated(
                        review.id(),
                        review.shopper(),
                        review.bought(),
                        review.posted(),
                        review.price().multiply(BigDecimal.valueOf(review.stars())),
                        review.score(),
                        review.city(),
                        review.body()));
    }

    private Output<Rated> cities() {
        return rated().output(new Written(trial).path(), Parquet.of(Rated.class))
                .partitionedBy("city", Rated::city);
    }

    private static Answer total(Pipe<Integer> sizes) {
        return Answer.ofRecords(List.of(sizes.aggregate(Aggregators.sumLong(size -> size))));
    }

    private <T> Answer write(Pipe<T> rows, Format<T> format) {
        Written written = new Written(trial);
        rows.write(written.path(), format);
        return written;
    }

    private <T> Pipe<T> read(Format<T> format) {
        return ctx.read(input(), format);
    }

    private Path input() {
        return trial.file(trial.job().inputs().get(0));
    }
}
