/** Reads pages into batches of column values, and builds rows from those. */
@NullMarked
package dev.windrow.internal.parquet.read;

import org.jspecify.annotations.NullMarked;
