package dev.windrow.internal.format.text;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Pushes lines through a job. */
interface LinePump {
    /** Goes on until a line has a {@linkplain Lines#problem problem} and gives that line, or null at the end. */
    @Nullable
    String untilBad(Lines lines) throws IOException;
}
