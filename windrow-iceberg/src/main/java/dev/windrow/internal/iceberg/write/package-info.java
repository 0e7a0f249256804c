/** Writes data files and delete files, which no snapshot has yet. */
@NullMarked
package dev.windrow.internal.iceberg.write;

import org.jspecify.annotations.NullMarked;
