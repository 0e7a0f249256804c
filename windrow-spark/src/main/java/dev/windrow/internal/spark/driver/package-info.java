/** Turns stages into Spark jobs, and keeps track of their shuffles. */
@NullMarked
package dev.windrow.internal.spark.driver;

import org.jspecify.annotations.NullMarked;
