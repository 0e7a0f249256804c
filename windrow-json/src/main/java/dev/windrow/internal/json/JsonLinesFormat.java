package dev.windrow.internal.json;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.BoundColumns;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.format.spelling.Notation.DateOrder;
import dev.windrow.internal.format.spelling.Notation.DecimalMark;
import dev.windrow.internal.format.spelling.TimeSpellings;
import dev.windrow.json.JsonLines;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** The options of {@link JsonLines}, and the reader and writer that they give. */
public final class JsonLinesFormat<T> extends JsonLines<T> implements BoundColumns<T, JsonLines<T>> {
    private static final long serialVersionUID = 1L;

    private final Binder binder;
    private final Notation notation;
    private final long sampledRows;

    private JsonLinesFormat(Binder binder, Notation notation, long sampledRows) {
        this.sampledRows = sampledRows;
        this.binder = binder;
        this.notation = notation;
    }

    public static <T> JsonLines<T> of(Class<T> recordClass) {
        return new JsonLinesFormat<>(Binder.of(recordClass), Notation.UNSPECIFIED, Long.MAX_VALUE);
    }

    @Override
    public JsonLines<T> with(Binder changed) {
        return new JsonLinesFormat<>(changed, notation, sampledRows);
    }

    private JsonLinesFormat<T> with(Notation changed) {
        return new JsonLinesFormat<>(binder, changed, sampledRows);
    }

    @Override
    public JsonLines<T> sampleRows(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("A sample needs at least one row, not " + count + ".");
        }
        return new JsonLinesFormat<>(binder, notation, count);
    }

    @Override
    public JsonLines<T> allowMissing(String... components) {
        return with(binder.allowMissing(components));
    }

    @Override
    public JsonLines<T> decimalPoint() {
        return with(notation.with(DecimalMark.POINT));
    }

    @Override
    public JsonLines<T> decimalComma() {
        return with(notation.with(DecimalMark.COMMA));
    }

    @Override
    public JsonLines<T> dayFirst() {
        return with(notation.with(DateOrder.DAY_FIRST));
    }

    @Override
    public JsonLines<T> monthFirst() {
        return with(notation.with(DateOrder.MONTH_FIRST));
    }

    @Override
    public JsonLines<T> datePattern(String pattern) {
        TimeSpellings.formatter(pattern);
        return with(notation.withDatePattern(pattern));
    }

    @Override
    public JsonLines<T> epochSeconds() {
        return with(notation.withEpochUnit(ChronoUnit.SECONDS));
    }

    @Override
    public JsonLines<T> epochMillis() {
        return with(notation.withEpochUnit(ChronoUnit.MILLIS));
    }

    @Override
    public JsonLines<T> timeZone(ZoneId zone) {
        return with(notation.with(Checks.present(zone, "zone"))).with(binder.withZone(zone));
    }

    @Override
    public FileFormat format() {
        return new JsonFormat(notation, sampledRows, false);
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
