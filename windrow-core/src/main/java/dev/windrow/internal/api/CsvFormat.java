package dev.windrow.internal.api;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.Preloader;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.BoundColumns;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.format.csv.CsvBatchFormat;
import dev.windrow.internal.format.csv.CsvSettings;
import dev.windrow.internal.format.csv.CsvSettings.Flag;
import dev.windrow.internal.format.spelling.Notation.DateOrder;
import dev.windrow.internal.format.spelling.Notation.DecimalMark;
import dev.windrow.internal.format.spelling.TimeSpellings;
import dev.windrow.io.Csv;
import java.time.ZoneId;
import java.util.List;

/** The options of {@link Csv}, and the reader and writer that they give. */
public final class CsvFormat<T> extends Csv<T> implements BoundColumns<T, Csv<T>> {
    private static final long serialVersionUID = 1L;

    private final CsvSettings settings;
    private final Binder binder;

    private CsvFormat(CsvSettings settings, Binder binder) {
        this.binder = binder;
        this.settings = settings;
    }

    public static <T> Csv<T> of(Class<T> recordClass) {
        Preloader.request(Preloader.CSV, CsvFormat.class);
        Binder binder = Binder.of(recordClass);
        return new CsvFormat<T>(CsvSettings.DEFAULTS, binder).with(binder);
    }

    @Override
    public Csv<T> with(Binder changed) {
        if (!changed.isOpen()) {
            CsvBatchFormat.check(changed.schema());
        }
        return new CsvFormat<>(settings, changed);
    }

    @Override
    public Csv<T> delimiter(char delimiter) {
        if ("\"\r\n\\\uFEFF\uFFFD".indexOf(delimiter) >= 0
                || Character.isLetterOrDigit(delimiter)
                || Character.isSurrogate(delimiter)) {
            throw new IllegalArgumentException(
                    "A delimiter cannot be a quote, a backslash, a line break, a letter or a digit.");
        }
        return with(settings.withDelimiter(delimiter));
    }

    @Override
    public Csv<T> noHeader() {
        return with(settings.with(Flag.NO_HEADER));
    }

    @Override
    public Csv<T> skipLines(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("The count of lines to skip is " + count + ". It must be 0 or more.");
        }
        return with(settings.withSkippedLines(count));
    }

    @Override
    public Csv<T> allowMissing(String... components) {
        return new CsvFormat<>(settings, binder.allowMissing(components));
    }

    @Override
    public Csv<T> blankLinesAreNull() {
        return with(settings.with(Flag.BLANK_LINES_NULL, Flag.BLANK_LINES_SKIPPED));
    }

    @Override
    public Csv<T> skipBlankLines() {
        return with(settings.with(Flag.BLANK_LINES_SKIPPED, Flag.BLANK_LINES_NULL));
    }

    @Override
    public Csv<T> skipRepeatedHeaders() {
        return with(settings.with(Flag.REPEATED_HEADERS_SKIPPED, Flag.REPEATED_HEADERS_KEPT));
    }

    @Override
    public Csv<T> repeatedHeadersAreRows() {
        return with(settings.with(Flag.REPEATED_HEADERS_KEPT, Flag.REPEATED_HEADERS_SKIPPED));
    }

    @Override
    public Csv<T> backslashEscapes(boolean escapes) {
        return with(
                escapes
                        ? settings.with(Flag.BACKSLASHES_ESCAPE, Flag.BACKSLASHES_LITERAL)
                        : settings.with(Flag.BACKSLASHES_LITERAL, Flag.BACKSLASHES_ESCAPE));
    }

    @Override
    public Csv<T> noQuotes() {
        return with(settings.with(Flag.NO_QUOTES));
    }

    @Override
    public Csv<T> escape(char escape) {
        if (escape != '"' && escape != '\\') {
            throw new IllegalArgumentException("The escape must be a quote or a backslash.");
        }
        return with(settings.withEscape(escape));
    }

    @Override
    public Csv<T> trim() {
        return with(settings.with(Flag.TRIM));
    }

    @Override
    public Csv<T> nullValues(String... words) {
        return with(settings.withNullValues(List.of(words)));
    }

    @Override
    public Csv<T> decimalPoint() {
        return with(settings.with(settings.notation().with(DecimalMark.POINT)));
    }

    @Override
    public Csv<T> decimalComma() {
        return with(settings.with(settings.notation().with(DecimalMark.COMMA)));
    }

    @Override
    public Csv<T> dayFirst() {
        return with(settings.with(settings.notation().with(DateOrder.DAY_FIRST)));
    }

    @Override
    public Csv<T> monthFirst() {
        return with(settings.with(settings.notation().with(DateOrder.MONTH_FIRST)));
    }

    @Override
    public Csv<T> datePattern(String pattern) {
        TimeSpellings.formatter(pattern);
        return with(settings.with(settings.notation().withDatePattern(pattern)));
    }

    @Override
    public Csv<T> timeZone(ZoneId zone) {
        return new CsvFormat<>(
                settings.with(settings.notation().with(Checks.present(zone, "zone"))), binder.withZone(zone));
    }

    @Override
    public Csv<T> forSpreadsheet() {
        return with(settings.with(Flag.SPREADSHEET));
    }

    private Csv<T> with(CsvSettings changed) {
        return new CsvFormat<>(changed, binder);
    }

    @Override
    public FileFormat format() {
        return new CsvBatchFormat(binder.isOpen() ? settings.with(Flag.OWN_COLUMNS) : settings);
    }

    @Override
    public Binder binder() {
        return binder;
    }

    @Override
    public String toString() {
        return "CSV of " + binder.schema().name();
    }
}
