/** Runs jobs on Apache Spark. */
@NullMarked
package dev.windrow.spark;

import org.jspecify.annotations.NullMarked;
