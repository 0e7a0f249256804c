/** Reads tables, checking each row against the layout. */
@NullMarked
package dev.windrow.internal.table.read;

import org.jspecify.annotations.NullMarked;
