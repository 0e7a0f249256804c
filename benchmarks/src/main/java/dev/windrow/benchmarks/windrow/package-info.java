/** The jobs on Windrow, written as a user first would. */
@NullMarked
package dev.windrow.benchmarks.windrow;

import org.jspecify.annotations.NullMarked;
