/** The Iceberg jobs on Spark. */
@NullMarked
package dev.windrow.benchmarks.iceberg;

import org.jspecify.annotations.NullMarked;
