package dev.windrow.internal.output;

import dev.windrow.Fn0;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.Target;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.storage.Storage;
import dev.windrow.io.Sink;
import java.io.Serializable;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A user's {@link Sink}. */
public record SinkTarget(Sink<?> sink) implements Target {
    @Override
    public String describe() {
        return Secrets.scrub(sink.describe());
    }

    @Override
    public boolean showsPartitions() {
        return false;
    }

    @Override
    public @Nullable URI place(Storage storage) {
        return null;
    }

    @Override
    public PendingOutput begin(JobScope job) {
        Sink.Run run = new Sink.Run(Scratch.uniqueName(), job.runsTasksOnce(), job.tempDirectory());
        return new Pending(Casts.as(call(() -> sink.begin(run))), describe());
    }

    private static <R> R call(Fn0<R> code) {
        try {
            return code.get();
        } catch (Exception e) {
            throw Failure.of(e);
        }
    }

    private static final class Pending implements PendingOutput {
        private final Sink.Transaction<@Nullable Object, Serializable> transaction;
        private final String name;
        private List<Serializable> receipts = List.of();
        private boolean ended;

        Pending(Sink.Transaction<@Nullable Object, Serializable> transaction, String name) {
            this.transaction = transaction;
            this.name = name;
        }

        @Override
        public Writers writers() {
            return new Attempts(transaction.writers());
        }

        @Override
        public void prepare(List<Serializable> written, int partitions) {
            receipts = List.copyOf(written);
            try {
                transaction.prepare(receipts);
            } catch (Exception e) {
                throw Failure.of(e);
            }
        }

        @Override
        public void publish() {
            try {
                transaction.commit(receipts);
                ended = true;
            } catch (Exception e) {
                throw Failure.of(e);
            }
        }

        @Override
        public void abort() {
            try {
                if (!ended) {
                    ended = true;
                    transaction.abort();
                }
            } catch (Exception e) {
                WriteFailures.warn(name, e);
            }
        }
    }

    private record Attempts(Sink.Writers<@Nullable Object, Serializable> writers) implements PendingOutput.Writers {
        @Override
        public PendingOutput.TaskWriter open(TaskScope task) {
            return new Attempt(call(() -> writers.open(Scratch.uniqueName())));
        }
    }

    private static final class Attempt implements PendingOutput.TaskWriter {
        private final Sink.Writer<@Nullable Object, Serializable> writer;
        private boolean closed;

        Attempt(Sink.Writer<@Nullable Object, Serializable> writer) {
            this.writer = writer;
        }

        @Override
        public void partition(int partition) {}

        @Override
        public void accept(@Nullable Object key, @Nullable Object value) {
            try {
                writer.write(Casts.as(value));
            } catch (Exception e) {
                throw Failure.of(e);
            }
        }

        @Override
        public Serializable finish() {
            return call(() -> {
                Serializable receipt =
                        Objects.requireNonNull(writer.finish(), "A writer's finish must give a receipt.");
                closed = true;
                writer.close();
                return receipt;
            });
        }

        @Override
        public void abort() {
            if (!closed) {
                closed = true;
                WriteFailures.discard(writer::close);
            }
        }
    }
}
