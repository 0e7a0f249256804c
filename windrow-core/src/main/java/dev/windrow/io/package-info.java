/** File formats and the options for reading them. */
@NullMarked
package dev.windrow.io;

import org.jspecify.annotations.NullMarked;
