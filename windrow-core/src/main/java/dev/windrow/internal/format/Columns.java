package dev.windrow.internal.format;

import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.schema.DataType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a file has, for rows that declare none.
 *
 * @param notation how a text format's values are read as other types, and null for a binary format
 */
public record Columns(DataType type, @Nullable Notation notation) implements Serializable {}
