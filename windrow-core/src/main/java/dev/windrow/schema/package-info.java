/** Rows that have no class, their schemas, and the names of columns. */
@NullMarked
package dev.windrow.schema;

import org.jspecify.annotations.NullMarked;
