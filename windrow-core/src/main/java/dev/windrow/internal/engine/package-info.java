/** What an engine does: it schedules tasks and moves blocks, and never looks inside either. */
@NullMarked
package dev.windrow.internal.engine;

import org.jspecify.annotations.NullMarked;
