/** Plans a snapshot's files, and reads them as batches: by field id, and less their deleted rows. */
@NullMarked
package dev.windrow.internal.iceberg.read;

import org.jspecify.annotations.NullMarked;
