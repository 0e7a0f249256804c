/** Seeded input files and the records that they hold. */
@NullMarked
package dev.windrow.benchmarks.data;

import org.jspecify.annotations.NullMarked;
