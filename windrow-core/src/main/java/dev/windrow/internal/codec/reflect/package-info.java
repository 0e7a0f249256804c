/** Looks inside objects of any class, by reflection and through their serialized form. */
@NullMarked
package dev.windrow.internal.codec.reflect;

import org.jspecify.annotations.NullMarked;
