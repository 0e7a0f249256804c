/** The contracts by which rows enter a job from a source and leave it for a target. */
@NullMarked
package dev.windrow.internal.flow;

import org.jspecify.annotations.NullMarked;
