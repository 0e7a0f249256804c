/** The subcommands of {@code windrow table}. */
@NullMarked
package dev.windrow.cli.table;

import org.jspecify.annotations.NullMarked;
