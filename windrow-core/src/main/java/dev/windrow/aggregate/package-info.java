/** Ways to summarise many values in one, which the engine can run in pieces. */
@NullMarked
package dev.windrow.aggregate;

import org.jspecify.annotations.NullMarked;
