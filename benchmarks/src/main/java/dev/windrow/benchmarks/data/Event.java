package dev.windrow.benchmarks.data;

/** A purchase. No two have the same time, so that a sort has one right answer. */
public record Event(long time, long buyer, String product, long amount) {
    public static final long SESSION_GAP_MILLIS = 30 * 60_000;

    /** The quick parser of the engines that read lines. The data has no quotes. */
    public static Event parse(String line) {
        int buyer = line.indexOf(',') + 1;
        int product = line.indexOf(',', buyer) + 1;
        int amount = line.indexOf(',', product) + 1;
        return new Event(
                Long.parseLong(line, 0, buyer - 1, 10),
                Long.parseLong(line, buyer, product - 1, 10),
                line.substring(product, amount - 1),
                Long.parseLong(line, amount, line.length(), 10));
    }

    public String toLine() {
        return time + "," + buyer + "," + product + "," + amount;
    }

    public long minute() {
        return time / 60_000;
    }
}
