/** Figures as a table, a file and a chart. */
@NullMarked
package dev.windrow.benchmarks.report;

import org.jspecify.annotations.NullMarked;
