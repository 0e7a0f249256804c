/** Reads and writes records as JSON, token by token. */
@NullMarked
package dev.windrow.internal.json;

import org.jspecify.annotations.NullMarked;
