/** Avro container files. */
@NullMarked
package dev.windrow.avro;

import org.jspecify.annotations.NullMarked;
