/** Takes the JDK's collections and maps apart, and makes them again. It knows nothing of bytes. */
@NullMarked
package dev.windrow.internal.codec.container;

import org.jspecify.annotations.NullMarked;
