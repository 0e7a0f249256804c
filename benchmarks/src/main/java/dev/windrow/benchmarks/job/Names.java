package dev.windrow.benchmarks.job;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Constants as they are typed and printed: {@code SPARK_SQL} is {@code spark-sql}. */
public final class Names {
    private Names() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<E>> Optional<E> find(E[] constants, String name) {
        return Stream.of(constants)
                .filter(constant -> of(constant).equals(name))
                .findFirst();
    }
}
