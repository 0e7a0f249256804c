/** Writes tables, all or nothing. */
@NullMarked
package dev.windrow.internal.table.write;

import org.jspecify.annotations.NullMarked;
