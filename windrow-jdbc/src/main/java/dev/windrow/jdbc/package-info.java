/** Databases as sources and sinks. It is built on Windrow's public API alone. */
@NullMarked
package dev.windrow.jdbc;

import org.jspecify.annotations.NullMarked;
