/** Takes rows apart into columns, and writes those as pages, row groups and files. */
@NullMarked
package dev.windrow.internal.parquet.write;

import org.jspecify.annotations.NullMarked;
