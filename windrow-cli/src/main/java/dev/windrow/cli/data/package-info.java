/** The commands that work on data for which there is no class: {@code schema}, {@code head}, {@code count} and {@code convert}. */
@NullMarked
package dev.windrow.cli.data;

import org.jspecify.annotations.NullMarked;
