package dev.windrow.internal.api;

import dev.windrow.Fn;
import dev.windrow.Output;
import dev.windrow.Pipe;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.driver.Actions;
import dev.windrow.internal.flow.Target;
import dev.windrow.internal.output.FileTarget;
import dev.windrow.internal.output.WriteMode;
import org.jspecify.annotations.Nullable;

/** A pipe, and where it is to be written. */
final class OutputImpl<T extends @Nullable Object> extends Output<T> {
    private final Pipe<T> pipe;
    private final Target target;
    private final CallSite site;

    OutputImpl(Pipe<T> pipe, Target target, CallSite site) {
        this.pipe = pipe;
        this.target = target;
        this.site = site;
    }

    @Override
    public Output<T> overwriting() {
        return new OutputImpl<>(pipe, files("overwriting").overwriting(), site);
    }

    @Override
    public Output<T> appending() {
        return new OutputImpl<>(pipe, files("appending").growing("appending", WriteMode.APPEND), site);
    }

    @Override
    public Output<T> appending(String runId) {
        WriteMode mode = WriteMode.appendOnce(Checks.present(runId, "The run's id"));
        return new OutputImpl<>(pipe, files("appending").growing("appending", mode), site);
    }

    @Override
    public Output<T> replacingPartitions() {
        String option = "replacingPartitions";
        return new OutputImpl<>(pipe, files(option).growing(option, WriteMode.REPLACE_PARTITIONS), site);
    }

    @Override
    public Output<T> partitionedBy(String column, Fn<? super T, ?> valueFunction) {
        return new OutputImpl<>(pipe, files("partitionedBy").partitionedBy(column, valueFunction), site);
    }

    @Override
    public Output<T> compressed(String suffix) {
        return new OutputImpl<>(pipe, files("compressed").compressed(suffix), site);
    }

    private FileTarget files(String option) {
        if (target instanceof FileTarget files) {
            return files;
        }
        throw new IllegalArgumentException(option + " is for files, and a sink decides for itself how it writes."
                + " Leave it off the output to " + target.describe() + ".");
    }

    Actions.Write write(ContextImpl runner) {
        return new Actions.Write(runner.nodeOf(pipe), target, site);
    }
}
