package dev.windrow.internal.format;

import dev.windrow.io.Format;
import java.util.List;

/** A format as the engine sees it. */
public non-sealed interface FileFormat<T> extends Format<T> {
    /** The file name endings, such as {@code .csv}. Part files get the first. */
    List<String> extensions();

    FormatReader<T> reader();

    FormatWriter<T> writer();
}
