/** Turns values and keys into bytes, from their run-time classes. */
@NullMarked
package dev.windrow.internal.codec;

import org.jspecify.annotations.NullMarked;
