/** The {@code windrow} command. Every job's start passes through here, so it loads as little as it can. */
@NullMarked
package dev.windrow.cli;

import org.jspecify.annotations.NullMarked;
