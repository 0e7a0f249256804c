package dev.windrow.internal.format.csv;

/** Removes the spaces before a cell and after a closing quote, which the parser would take for text. */
final class Unpadder {
    private final Quoting quoting;
    private int state = Quoting.CELL_START;

    Unpadder(Quoting quoting) {
        this.quoting = quoting;
    }

    /** Takes the next stretch of text, closes it up in place, and gives its new end. */
    int unpad(char[] text, int from, int to) {
        int end = from;
        for (int i = from; i < to; i++) {
            int after = quoting.next(state, text[i]);
            if (text[i] != ' ' || (after != Quoting.CELL_START && after != Quoting.SPACED)) {
                // Two quoted texts with only spaces between them are an error, not one text with a quote in it.
                text[end++] = state == Quoting.SPACED && text[i] == Quoting.QUOTE ? ' ' : text[i];
            }
            state = after;
        }
        return end;
    }
}
