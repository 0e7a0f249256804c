/** Turns stored values into the Java type asked for. A value that the type cannot hold exactly is refused. */
@NullMarked
package dev.windrow.internal.parquet.conversion;

import org.jspecify.annotations.NullMarked;
