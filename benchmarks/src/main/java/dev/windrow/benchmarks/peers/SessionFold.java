package dev.windrow.benchmarks.peers;

import dev.windrow.benchmarks.data.Event;
import dev.windrow.benchmarks.job.Digests;

/** Folds the first event of each session, given events in order of buyer and time. */
public final class SessionFold {
    private long previousBuyer = -1;
    private long previousTime;
    private long sum;

    public void add(long buyer, long time) {
        if (buyer != previousBuyer || time - previousTime > Event.SESSION_GAP_MILLIS) {
            sum += Digests.mix(buyer, time);
        }
        previousBuyer = buyer;
        previousTime = time;
    }

    public long sum() {
        return sum;
    }
}
