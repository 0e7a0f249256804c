package dev.windrow.jdbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a sink does to its table. */
sealed interface Change {
    record Insert() implements Change {}

    /** Deletes the rows that meet a condition, or all, and then inserts. */
    record Overwrite(@Nullable Sql condition) implements Change {}

    record Upsert(List<String> keys) implements Change {}
}
