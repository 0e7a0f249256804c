package dev.windrow.internal.json;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.BoundFormat;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.format.spelling.Notation.DateOrder;
import dev.windrow.internal.format.spelling.Notation.DecimalMark;
import dev.windrow.internal.format.spelling.TimeSpellings;
import dev.windrow.json.JsonLines;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** The options of {@link JsonLines}, and the reader and writer that they give. */
public final class JsonLinesFormat<T> extends JsonLines<T> implements BoundFormat<T> {
    private static final long serialVersionUID = 1L;

    private final Binder binder;
    private final Notation notation;

    private JsonLinesFormat(Binder binder, Notation notation) {
        this.binder = binder;
        this.notation = notation;
    }

    public static <T> JsonLines<T> of(Class<T> recordClass) {
        return new JsonLinesFormat<>(Binder.of(recordClass), Notation.UNSPECIFIED);
    }

    @Override
    public JsonLines<T> allowMissing(String... components) {
        return new JsonLinesFormat<>(binder.allowMissing(components), notation);
    }

    @Override
    public JsonLines<T> decimalPoint() {
        return new JsonLinesFormat<>(binder, notation.with(DecimalMark.POINT));
    }

    @Override
    public JsonLines<T> decimalComma() {
        return new JsonLinesFormat<>(binder, notation.with(DecimalMark.COMMA));
    }

    @Override
    public JsonLines<T> dayFirst() {
        return new JsonLinesFormat<>(binder, notation.with(DateOrder.DAY_FIRST));
    }

    @Override
    public JsonLines<T> monthFirst() {
        return new JsonLinesFormat<>(binder, notation.with(DateOrder.MONTH_FIRST));
    }

    @Override
    public JsonLines<T> datePattern(String pattern) {
        TimeSpellings.formatter(pattern);
        return new JsonLinesFormat<>(binder, notation.withDatePattern(pattern));
    }

    @Override
    public JsonLines<T> epochSeconds() {
        return new JsonLinesFormat<>(binder, notation.withEpochUnit(ChronoUnit.SECONDS));
    }

    @Override
    public JsonLines<T> epochMillis() {
        return new JsonLinesFormat<>(binder, notation.withEpochUnit(ChronoUnit.MILLIS));
    }

    @Override
    public JsonLines<T> timeZone(ZoneId zone) {
        return new JsonLinesFormat<>(binder, notation.with(Checks.present(zone, "zone")));
    }

    @Override
    public FileFormat format() {
        return new JsonFormat(notation);
    }

    @Override
    public Binder binder() {
        return binder;
    }

    @Override
    public String toString() {
        return "JSON lines of " + binder.schema().name();
    }
}
