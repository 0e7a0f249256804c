package dev.windrow.internal.parquet.wire;

/** A constant of one of the format's enums. */
public interface Numbered {
    int number();

    static <E extends Numbered> E find(E[] constants, int number) {
        for (E constant : constants) {
            if (constant.number() == number) {
                return constant;
            }
        }
        throw Damage.of("a column has no known type or compression");
    }
}
