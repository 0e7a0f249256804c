package dev.windrow.benchmarks.services;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;

/** About 45 bytes in Parquet. */
record Sale(long id, long customer, LocalDate day, BigDecimal price, int quantity, String channel, String note) {
    private static final List<String> CHANNELS = List.of("web", "store", "app", "phone");

    static Sale numbered(long id) {
        SplittableRandom random = new SplittableRandom(id);
        return new Sale(
                id,
                random.nextInt(1_000_000),
                LocalDate.ofEpochDay(20_000 + random.nextInt(365)),
                BigDecimal.valueOf(random.nextInt(50_000), 2),
                1 + random.nextInt(12),
                CHANNELS.get(random.nextInt(CHANNELS.size())),
                "gift " + Long.toHexString(random.nextLong()) + Integer.toHexString(random.nextInt()));
    }

    Sale withQuantity(int other) {
        return new Sale(id, customer, day, price, other, channel, note);
    }

    /** A number that needs every column. */
    long digest() {
        return id + customer + day.toEpochDay() + price.signum() + quantity + channel.length() + note.length();
    }
}
