package dev.windrow.benchmarks.spark;

/** The key of the sessions job's secondary sort. */
record BuyerTime(long buyer, long time) implements Comparable<BuyerTime> {
    @Override
    public int compareTo(BuyerTime other) {
        return buyer == other.buyer ? Long.compare(time, other.time) : Long.compare(buyer, other.buyer);
    }
}
