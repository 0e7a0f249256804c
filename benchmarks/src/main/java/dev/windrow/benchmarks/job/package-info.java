/** What is measured, and how engines' answers are compared. */
@NullMarked
package dev.windrow.benchmarks.job;

import org.jspecify.annotations.NullMarked;
