/** The jobs on Spark in local mode, tuned as an experienced user would. */
@NullMarked
package dev.windrow.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
