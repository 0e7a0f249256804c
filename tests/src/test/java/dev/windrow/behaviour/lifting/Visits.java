package dev.windrow.behaviour.lifting;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.io.Format;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Rows for several batches, with columns that repeat, that do not, and that have nulls. */
final class Visits {
    record Visit(
            long id,
            long user,
            LocalDateTime time,
            String device,
            @Nullable String town,
            @Nullable Long offer,
            String note) {}

    static final List<Visit> ALL = visits();

    private Visits() {}

    private static List<Visit> visits() {
        // Those that differ by a power of two would share a place in a table that went by their low bits.
        long[] users = {0, 1, 2, 3, -1, -4, 1L << 20, 1L << 40, (1L << 40) + 1, Long.MIN_VALUE, Long.MAX_VALUE};
        String[] towns = {
            "Oslo", "Zürich", "", "a\0", "a", "Llanfairpwllgwyngyll", "Llanfairpwllgwyngylm", "İzmir", null
        };
        Random random = new Random(14);
        List<Visit> visits = new ArrayList<>();
        for (long id = 0; id < 7000; id++) {
            visits.add(new Visit(
                    id,
                    random.nextBoolean() ? users[random.nextInt(users.length)] : random.nextInt(900),
                    LocalDateTime.of(1970, 1, 1, 0, 0).plusNanos(random.nextInt() * 7_000_000L),
                    List.of("phone", "desktop", "tablet").get(random.nextInt(3)),
                    towns[random.nextInt(towns.length)],
                    random.nextInt(3) == 0 ? Long.valueOf(random.nextInt(4)) : null,
                    (id % 5 == 0 ? "Été " : " No. ") + random.nextInt()));
        }
        return visits;
    }

    static Pipe<Visit> stored(Context ctx, Path file, Format<Visit> format) {
        ctx.parallelize(ALL, 1).write(file, format);
        return ctx.read(file, format);
    }
}
