package dev.windrow.internal.output;

import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.TaskScope;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Makes files on the workers, several to a task if there are very many. */
final class Batches {
    /** Makes one file and says where it is. It may run more than once. */
    @FunctionalInterface
    interface Work<T> extends Serializable {
        URI run(T item, TaskScope task) throws IOException;
    }

    private record Batch<T>(List<T> items, Work<T> work) implements JobScope.Call<URI[]> {
        @Override
        public URI[] run(TaskScope task) throws IOException {
            URI[] files = new URI[items.size()];
            for (int i = 0; i < files.length; i++) {
                task.checkCancelled();
                files[i] = work.run(items.get(i), task);
            }
            return files;
        }
    }

    private static final int MOST_TASKS = 512;

    private Batches() {}

    /** Gives one file for each item, in order. */
    static <T> List<URI> runAll(JobScope job, String description, List<T> items, Work<T> work) {
        if (items.isEmpty()) {
            return List.of();
        }
        int size = (items.size() + MOST_TASKS - 1) / MOST_TASKS;
        List<Batch<T>> batches = new ArrayList<>();
        for (int start = 0; start < items.size(); start += size) {
            batches.add(new Batch<>(new ArrayList<>(items.subList(start, Math.min(items.size(), start + size))), work));
        }
        List<URI> files = new ArrayList<>();
        for (URI[] made : job.runAll(description, batches)) {
            files.addAll(List.of(made));
        }
        return files;
    }
}
