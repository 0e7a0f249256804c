package dev.windrow.internal.format.csv;

import dev.windrow.internal.format.Seams;

/**
 * The seams of compressed CSV: line feeds outside quotes. If the file may be a database's text there are none after its
 * first backslash, since one {@link EscapeGuard} must see them all.
 */
record RecordEnds(CsvLayout layout) implements Seams.Rule {
    @Override
    public Seams.Finder newFinder() {
        QuoteScanner quotes = new QuoteScanner(layout.dialect(), false);
        boolean guarded = layout.doubts().database() == EscapeGuard.Database.POSSIBLE;
        return new Seams.Finder() {
            @Override
            public void accept(byte[] bytes, int from, int to) {
                if (!hasGivenUp()) {
                    quotes.accept(bytes, from, to);
                }
            }

            @Override
            public boolean isAtSeam() {
                return !hasGivenUp() && !quotes.isQuoted();
            }

            private boolean hasGivenUp() {
                return guarded && quotes.hadBackslash();
            }
        };
    }
}
