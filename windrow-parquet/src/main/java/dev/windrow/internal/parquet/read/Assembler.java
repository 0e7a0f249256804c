package dev.windrow.internal.parquet.read;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Builds one value from the next entries of the columns beneath it. */
@FunctionalInterface
interface Assembler {
    @Nullable
    Object next() throws IOException;
}
