/** What a table is: its columns, its buckets, its manifest and the names of its files. */
@NullMarked
package dev.windrow.internal.table.layout;

import org.jspecify.annotations.NullMarked;
