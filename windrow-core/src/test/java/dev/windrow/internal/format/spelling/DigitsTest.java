package dev.windrow.internal.format.spelling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The JDK is the reference for the arithmetic that prints and reads values without objects. */
class DigitsTest {
    private final Random random = new Random(7);

    private static @Nullable String printed(Vector one, long value) {
        byte[] out = new byte[Digits.MOST_BYTES];
        one.longs[0] = value;
        int end = Digits.print(one, 0, out, 0);
        return end == Digits.DECLINED ? null : new String(out, 0, end, StandardCharsets.US_ASCII);
    }

    @Test
    void aDoubleReadsBackAndIsNoLongerThanJavas() {
        Vector one = Vector.flat(DataType.of(Kind.DOUBLE), 1);
        for (int i = 0; i < 100_000; i++) {
            double near = i % 3 == 0 ? Math.pow(10, i % 8 - 1) : Math.scalb(1.0, i % 29 - 6);
            double value = i % 5 == 0
                    ? near + (random.nextInt(9) - 4) * Math.ulp(near)
                    : -near * (1 + (i % 2 == 0 ? random.nextDouble() : random.nextInt(1 << 30) / 1e9));

            String text = Objects.requireNonNull(printed(one, Double.doubleToLongBits(value)), () -> "" + value);

            assertThat(Double.parseDouble(text)).isEqualTo(value);
            assertThat(text.length()).isLessThanOrEqualTo(Double.toString(value).length());
        }
    }

    @Test
    void datesTimesAndDecimalsPrintAndReadAsTheirObjectsDo() throws BadValue {
        int printed = 0;
        for (int i = 0; i < 60_000; i++) {
            Kind kind = new Kind[] {Kind.DATE, Kind.DATE_TIME, Kind.INSTANT, Kind.DECIMAL}[i % 4];
            int scale = random.nextInt(kind == Kind.DECIMAL ? 19 : 10);
            Vector one = Vector.flat(kind == Kind.DATE ? DataType.of(kind) : DataType.scaled(kind, scale), 1);
            String text = printed(one, random.nextLong() >> (kind == Kind.DATE ? 42 : random.nextInt(64)));
            if (text != null) {
                printed++;
                Object value = Objects.requireNonNull(one.get(0));
                assertThat(text).isEqualTo(CellText.of(value));
                Vector read = Vector.flat(DataType.of(kind), 1);
                byte[] bytes = text.getBytes(StandardCharsets.US_ASCII);
                if (UsualValues.store(DataType.of(kind)).set(bytes, 0, bytes.length, read, 0)) {
                    assertThat(read.get(0)).isEqualTo(value);
                } else {
                    assertThat(kind).isEqualTo(Kind.DECIMAL);
                }
            }
        }
        assertThat(printed).isGreaterThan(45_000);
    }
}
