package dev.windrow.internal.storage;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.time.Duration;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;

/** A lock for stores that have none: a file that its holder keeps writing anew, and that is free once it is stale. */
final class HeartbeatLock extends TimerTask implements Storage.Lock {
    private static final long BEAT_MILLIS = Duration.ofMinutes(1).toMillis();
    private static final long STALE_MILLIS = Duration.ofMinutes(30).toMillis();

    private final Storage storage;
    private final URI file;
    private final URI beat;
    private final Timer timer = new Timer("windrow-heartbeat", true);
    private long lastBeat = System.currentTimeMillis();
    private boolean released;

    private HeartbeatLock(Storage storage, URI file) {
        this.storage = storage;
        this.file = file;
        this.beat = Locations.sibling(file, Locations.name(file) + ".beat");
    }

    static Optional<Storage.Lock> tryLock(Storage storage, URI file) throws IOException {
        Optional<Storage.Entry> found = storage.status(file);
        if (found.isPresent()) {
            if (System.currentTimeMillis() - found.get().modifiedMillis() < STALE_MILLIS) {
                return Optional.empty();
            }
            storage.delete(file);
        }
        try {
            storage.create(file).close();
        } catch (FileAlreadyExistsException e) {
            return Optional.empty();
        }
        HeartbeatLock lock = new HeartbeatLock(storage, file);
        lock.timer.schedule(lock, BEAT_MILLIS, BEAT_MILLIS);
        return Optional.of(lock);
    }

    @Override
    public synchronized void run() {
        if (!held()) {
            return;
        }
        try {
            storage.delete(beat);
            storage.create(beat).close();
            storage.replace(beat, file);
            lastBeat = System.currentTimeMillis();
        } catch (IOException e) {
            // The next beat tries again, and held() tells if too many were missed.
        }
    }

    /** The holder gives up at half the time, which leaves room for clocks that disagree. */
    @Override
    public synchronized boolean held() {
        return !released && System.currentTimeMillis() - lastBeat < STALE_MILLIS / 2;
    }

    @Override
    public synchronized void release() throws IOException {
        if (!released) {
            released = true;
            timer.cancel();
            storage.delete(beat);
            storage.delete(file);
        }
    }
}
