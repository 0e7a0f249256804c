package dev.windrow.cli.table;

import dev.windrow.Context;
import dev.windrow.cli.data.Input;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A subcommand that runs in a context of its own. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec command;

    /** A fault is thrown. */
    abstract void run(Context context, PrintWriter out) throws IOException;

    @Override
    public final Integer call() throws IOException {
        try (Context context = Context.create()) {
            run(context, Objects.requireNonNull(command).commandLine().getOut());
            return 0;
        }
    }

    static Storage storage(Context context) {
        return Input.storage(context);
    }
}
