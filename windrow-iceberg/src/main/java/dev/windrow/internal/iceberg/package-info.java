/** Iceberg tables. The library iceberg-core has the metadata, plans scans and commits; the data files are ours. */
@NullMarked
package dev.windrow.internal.iceberg;

import org.jspecify.annotations.NullMarked;
