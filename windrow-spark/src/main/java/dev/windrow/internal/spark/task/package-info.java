/** What goes to the executors, and runs there. */
@NullMarked
package dev.windrow.internal.spark.task;

import org.jspecify.annotations.NullMarked;
