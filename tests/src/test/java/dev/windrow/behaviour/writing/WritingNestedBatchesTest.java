package dev.windrow.behaviour.writing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.avro.Avro;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Records and lists that go from a file to a file as columns come back as the objects would. */
class WritingNestedBatchesTest extends BehaviourTest {
    private record Place(@Nullable String town, @Nullable Double height) {}

    private record Stop(
            int minutes,
            @Nullable Place place,
            @Nullable BigDecimal fare,
            DayOfWeek day,
            @Nullable List<@Nullable LocalDate> closed) {}

    private record Route(
            long id,
            @Nullable Stop first,
            Optional<Place> depot,
            @Nullable List<@Nullable Stop> stops) {}

    private record Header(long id, Place origin) {}

    private record Summary(
            Header header, @Nullable Place place, @Nullable List<@Nullable Stop> stops) {}

    private final Random random = new Random(7);

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    private <T> @Nullable T orNull(T value) {
        return random.nextInt(7) == 0 ? null : value;
    }

    private <T> List<@Nullable T> list(int size, Supplier<T> items) {
        List<@Nullable T> list = new ArrayList<>();
        while (list.size() < size) {
            list.add(orNull(items.get()));
        }
        return list;
    }

    private Place place() {
        return new Place(orNull("Åby " + random.nextInt(40)), orNull(random.nextInt(9000) / 8.0));
    }

    private Stop stop() {
        return new Stop(
                random.nextInt(),
                orNull(place()),
                orNull(BigDecimal.valueOf(random.nextInt(5000), 2)),
                DayOfWeek.of(1 + random.nextInt(7)),
                orNull(list(random.nextInt(3), () -> LocalDate.ofEpochDay(random.nextInt(30_000)))));
    }

    /** One has more stops than a page has entries. */
    private List<Route> routes(int count) {
        List<Route> routes = new ArrayList<>();
        for (int id = 0; id < count; id++) {
            routes.add(new Route(
                    id,
                    orNull(stop()),
                    Optional.ofNullable(orNull(place())),
                    id == 2500 ? list(17_000, this::stop) : orNull(list(random.nextInt(4), this::stop))));
        }
        return routes;
    }

    private <T> Pipe<T> through(Pipe<T> rows, String name, Format<T> format) {
        rows.write(directory.resolve(name), format);
        return ctx.read(directory.resolve(name), format);
    }

    @Test
    void theyPassThroughEveryFormatAndFilter() {
        List<Route> routes = routes(4000);
        Pipe<Route> rows = through(ctx.parallelize(routes), "in.parquet", Parquet.of(Route.class));
        rows = through(rows.filter(route -> route.id() % 3 != 0), "a.jsonl", JsonLines.of(Route.class));
        rows = through(rows, "b.avro", Avro.of(Route.class));
        rows = through(rows, "c.parquet", Parquet.of(Route.class));
        Pipe<Route> few = through(rows.filter(route -> route.id() % 50 == 1), "d.parquet", Parquet.of(Route.class));

        assertThat(rows.collect())
                .isEqualTo(routes.stream().filter(route -> route.id() % 3 != 0).toList());
        assertThat(few.collect())
                .isEqualTo(routes.stream()
                        .filter(route -> route.id() % 3 != 0 && route.id() % 50 == 1)
                        .toList());
    }

    private static Summary summary(Route route) {
        return new Summary(
                new Header(route.id(), new Place("Start", route.id() / 2.0)),
                route.first().place(),
                route.stops());
    }

    @Test
    @EmbeddedOnly
    void theyCanBeRearrangedAndPartitioned() {
        List<Route> routes = routes(2000);
        Pipe<Route> rows = through(ctx.parallelize(routes), "in.parquet", Parquet.of(Route.class));
        Path out = directory.resolve("summaries");
        ctx.run(rows.filter(route -> route.first() != null)
                .map(WritingNestedBatchesTest::summary)
                .output(out, Parquet.of(Summary.class))
                .partitionedBy("lot", summary -> 100 + summary.header().id() / 25));

        assertThat(ctx.read(out, Parquet.of(Summary.class)).collect())
                .isEqualTo(routes.stream()
                        .filter(route -> route.first() != null)
                        .map(WritingNestedBatchesTest::summary)
                        .toList());
        assertThatThrownBy(() -> through(rows.map(WritingNestedBatchesTest::summary), "x", Parquet.of(Summary.class)))
                .hasRootCauseInstanceOf(NullPointerException.class);
    }

    @Test
    @EmbeddedOnly
    void theElementsOfAListCanBeTheRows() {
        List<Route> routes = routes(1000);
        Pipe<Stop> stops = through(ctx.parallelize(routes), "in.parquet", Parquet.of(Route.class))
                .filter(route -> route.stops() != null)
                .flatMap(Route::stops);

        assertThat(through(stops.filter(stop -> stop != null), "stops.jsonl", JsonLines.of(Stop.class))
                        .collect())
                .isEqualTo(routes.stream()
                        .filter(route -> route.stops() != null)
                        .flatMap(route -> route.stops().stream())
                        .filter(stop -> stop != null)
                        .toList());
        assertThatThrownBy(() -> through(stops, "all.jsonl", JsonLines.of(Stop.class)))
                .hasMessageContaining("A row is null");
    }
}
