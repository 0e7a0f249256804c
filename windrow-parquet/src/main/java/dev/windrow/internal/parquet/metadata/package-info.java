/**
 * Footers and page headers, by parquet-format-structures. On a cluster Spark's copy of it comes first, so this uses only
 * what version 1.13 has. Row groups and page headers are many, and are read by {@link CompactReader}: a
 * footer of 820 chunks took the library 11 ms in a JVM's fourth job, a quarter of a count's time, and takes it 3.
 */
@NullMarked
package dev.windrow.internal.parquet.metadata;

import org.jspecify.annotations.NullMarked;
