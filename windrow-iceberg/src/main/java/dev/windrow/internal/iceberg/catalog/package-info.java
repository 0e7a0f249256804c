/** Finds a table's metadata, at a path or in a catalog, and gives Iceberg's library our storage. */
@NullMarked
package dev.windrow.internal.iceberg.catalog;

import org.jspecify.annotations.NullMarked;
