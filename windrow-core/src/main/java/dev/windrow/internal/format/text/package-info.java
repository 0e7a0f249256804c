/** Lines of text, and what every textual format needs: decoding, and finding and counting line ends. */
@NullMarked
package dev.windrow.internal.format.text;

import org.jspecify.annotations.NullMarked;
