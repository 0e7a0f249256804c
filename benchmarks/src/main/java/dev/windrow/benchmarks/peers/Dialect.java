package dev.windrow.benchmarks.peers;

/** The expressions that DuckDB and Spark spell differently. */
public enum Dialect {
    DUCKDB("unnest(string_split(line, ' '))", " // "),
    SPARK("explode(split(line, ' '))", " div ");

    private final String wordsOfLine;
    private final String wholeDivision;

    Dialect(String wordsOfLine, String wholeDivision) {
        this.wordsOfLine = wordsOfLine;
        this.wholeDivision = wholeDivision;
    }

    String wordsOfLine() {
        return wordsOfLine;
    }

    String quotient(String column, int divisor) {
        return column + wholeDivision + divisor;
    }
}
