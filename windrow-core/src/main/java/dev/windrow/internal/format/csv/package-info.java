/** CSV: finding the header, cutting files at record ends, and records from and to rows. */
@NullMarked
package dev.windrow.internal.format.csv;

import org.jspecify.annotations.NullMarked;
