/** JSON lines. */
@NullMarked
package dev.windrow.json;

import org.jspecify.annotations.NullMarked;
