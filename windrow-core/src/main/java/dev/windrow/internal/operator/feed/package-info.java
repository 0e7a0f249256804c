/** Feeds produce a stage's rows, from sources, from earlier stages, or from other feeds. */
@NullMarked
package dev.windrow.internal.operator.feed;

import org.jspecify.annotations.NullMarked;
