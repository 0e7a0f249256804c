package dev.windrow.benchmarks.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** A row of the format jobs' flat files. */
public record Review(
        long id,
        long shopper,
        LocalDate bought,
        LocalDateTime posted,
        BigDecimal price,
        int stars,
        @Nullable Double score,
        boolean verified,
        String city,
        String title,
        @Nullable String body) {}
