package dev.windrow.io;

import java.io.Serializable;

/**
 * How rows are read from files and written to them, such as {@code Text.lines()} or {@code Csv.of(Flight.class)}. To
 * make your own, implement {@link StreamFormat}.
 */
public interface Format<T> extends Serializable {}
