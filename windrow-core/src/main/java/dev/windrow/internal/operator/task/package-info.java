/** What an engine schedules: stages, their units of work, and the worker that runs them. */
@NullMarked
package dev.windrow.internal.operator.task;

import org.jspecify.annotations.NullMarked;
