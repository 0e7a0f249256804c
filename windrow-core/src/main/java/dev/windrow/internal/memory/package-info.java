/** One budget of pages, and the files that take what does not fit. Nothing here knows what the bytes mean. */
@NullMarked
package dev.windrow.internal.memory;

import org.jspecify.annotations.NullMarked;
