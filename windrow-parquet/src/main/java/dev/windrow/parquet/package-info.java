/** Parquet files, read into records and written from them. */
@NullMarked
package dev.windrow.parquet;

import org.jspecify.annotations.NullMarked;
