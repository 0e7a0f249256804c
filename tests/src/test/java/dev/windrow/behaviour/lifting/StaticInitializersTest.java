package dev.windrow.behaviour.lifting;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Reading a function must not initialize a class sooner than calling it would, where that could show. */
@EmbeddedOnly
class StaticInitializersTest extends BehaviourTest {
    private static final AtomicLong LOADS = new AtomicLong();
    private static final AtomicLong LATEST = new AtomicLong();
    private static final Long OWN_LIMIT = 7L;

    private Pipe<Row> rows;

    private record Row(long id) {}

    private static final class Unreached {
        static final long LIMIT = LOADS.incrementAndGet();
    }

    private static final class Late {
        static final long LIMIT = LATEST.get();

        static boolean admits(long id) {
            return id == LIMIT;
        }
    }

    private static final class Unconfigured {
        static final long LIMIT = Long.parseLong(System.getProperty("no.such.limit", "unset"));
    }

    private static final class Mistyped {
        static final LocalDate START = LocalDate.parse("1970-13-01");
    }

    private enum Size {
        SMALL(3),
        LARGE(8);

        final int limit;

        Size(int limit) {
            this.limit = limit;
        }
    }

    private static final class Constants {
        static final LocalDate START = LocalDate.parse("1970-01-03");
        static final BigDecimal MOST = decimal(Size.LARGE.limit);
        static final Set<Long> BARRED = Set.of(4L, 5L);

        private static BigDecimal decimal(int value) {
            return new BigDecimal(value + ".0");
        }
    }

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).threads(1).tempDirectory(spills);
    }

    @BeforeEach
    void writeRows() {
        Path file = directory.resolve("rows.parquet");
        ctx.range(10).map(Row::new).write(file, Parquet.of(Row.class));
        rows = ctx.read(file, Parquet.of(Row.class));
    }

    @Test
    void aClassThatNoRowReachesIsNotInitialized() {
        assertThat(rows.filter(row -> row.id() < 0 && row.id() < Unreached.LIMIT)
                        .count())
                .isZero();
        assertThat(LOADS).hasValue(0);
    }

    @Test
    void anInitializerSeesWhatEarlierCallsDid() {
        Pipe<Long> ids = rows.map(row -> {
                    LATEST.set(6);
                    return row.id();
                })
                .filter(Late::admits);

        assertThat(ids.collect()).containsExactly(6L);
    }

    @Test
    void theFailureOfAnInitializerIsTheJobs() {
        assertThatJobFails(
                        () -> rows.filter(row -> row.id() < Unconfigured.LIMIT).count())
                .hasRootCauseInstanceOf(NumberFormatException.class);
    }

    @Test
    void anInitializerThatOnlyComputesFailsAsItWouldAtTheFirstCall() {
        assertThat(rows.filter(row -> row.id() < 0 && row.id() < Mistyped.START.getYear())
                        .count())
                .isZero();
        assertThatJobFails(() ->
                        rows.filter(row -> row.id() < Mistyped.START.getYear()).count())
                .hasCauseInstanceOf(ExceptionInInitializerError.class)
                .cause()
                .hasCauseInstanceOf(DateTimeParseException.class);
    }

    @Test
    void constantsAreStillRead() {
        Pipe<Long> ids = rows.map(Row::id)
                .filter(id -> id >= Constants.START.toEpochDay() && !Constants.BARRED.contains(id))
                .filter(id -> id != Size.SMALL.limit && id < Constants.MOST.longValue() && id < OWN_LIMIT);

        assertThat(ids.explain()).doesNotContain("opaque");
        assertThat(ids.collect()).containsExactly(2L, 6L);
    }
}
