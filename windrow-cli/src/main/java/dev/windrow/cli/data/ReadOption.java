package dev.windrow.cli.data;

import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The library's options for reading, each as a flag of the same name: {@code --skip-lines 2} for {@code skipLines(2)}. */
public enum ReadOption {
    DELIMITER("CHARACTER"),
    NO_HEADER(""),
    SKIP_LINES("N"),
    NO_QUOTES(""),
    ESCAPE("CHARACTER"),
    BACKSLASH_ESCAPES("true|false"),
    TRIM(""),
    NULL_VALUES("WORD,..."),
    DECIMAL_POINT(""),
    DECIMAL_COMMA(""),
    DAY_FIRST(""),
    MONTH_FIRST(""),
    BLANK_LINES_ARE_NULL(""),
    SKIP_BLANK_LINES(""),
    SKIP_REPEATED_HEADERS(""),
    REPEATED_HEADERS_ARE_ROWS(""),
    ENCODING("CHARSET"),
    RECURSIVE("");

    private final String label;

    ReadOption(String label) {
        this.label = label;
    }

    /** What its value is called, which is empty if it takes none. */
    public String label() {
        return label;
    }

    public String flag() {
        return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String method() {
        return JavaNames.component(name());
    }

    boolean isOfCsv() {
        return this != ENCODING && this != RECURSIVE;
    }

    static FileOptions files(Map<ReadOption, String> given) {
        FileOptions options =
                given.containsKey(RECURSIVE) ? FileOptions.defaults().recursive() : FileOptions.defaults();
        String encoding = given.get(ENCODING);
        try {
            return encoding == null ? options : options.encoding(Charset.forName(encoding));
        } catch (IllegalArgumentException e) {
            throw ENCODING.refusal("a name such as windows-1252 or UTF-16", e);
        }
    }

    <T> Csv<T> apply(Csv<T> csv, String value) {
        return switch (this) {
            case DELIMITER -> csv.delimiter(character(value));
            case NO_HEADER -> csv.noHeader();
            case SKIP_LINES -> csv.skipLines(Invocation.number(flag(), value));
            case NO_QUOTES -> csv.noQuotes();
            case ESCAPE -> csv.escape(character(value));
            case BACKSLASH_ESCAPES -> csv.backslashEscapes(truth(value));
            case TRIM -> csv.trim();
            case NULL_VALUES -> csv.nullValues(value.split(",", -1));
            case DECIMAL_POINT -> csv.decimalPoint();
            case DECIMAL_COMMA -> csv.decimalComma();
            case DAY_FIRST -> csv.dayFirst();
            case MONTH_FIRST -> csv.monthFirst();
            case BLANK_LINES_ARE_NULL -> csv.blankLinesAreNull();
            case SKIP_BLANK_LINES -> csv.skipBlankLines();
            case SKIP_REPEATED_HEADERS -> csv.skipRepeatedHeaders();
            case REPEATED_HEADERS_ARE_ROWS -> csv.repeatedHeadersAreRows();
            case ENCODING, RECURSIVE -> csv;
        };
    }

    /** The call in Java source that does the same. */
    String call(String value) {
        String arguments = switch (this) {
            case DELIMITER, ESCAPE -> "'" + JavaNames.escaped(String.valueOf(character(value)), '\'') + "'";
            case NULL_VALUES -> JavaNames.literal(value).replace(",", "\", \"");
            case ENCODING -> "Charset.forName(" + JavaNames.literal(value) + ")";
            default -> value;
        };
        return "." + method() + "(" + arguments + ")";
    }

    private char character(String value) {
        if (value.length() != 1 && !value.equals("\\t")) {
            throw refusal("one character, or \\t for a tab", null);
        }
        return value.length() == 1 ? value.charAt(0) : '\t';
    }

    private boolean truth(String value) {
        if (!value.equals("true") && !value.equals("false")) {
            throw refusal("true or false", null);
        }
        return value.equals("true");
    }

    private IllegalArgumentException refusal(String wanted, @Nullable Throwable cause) {
        return new IllegalArgumentException(flag() + " needs " + wanted + ".", cause);
    }
}
