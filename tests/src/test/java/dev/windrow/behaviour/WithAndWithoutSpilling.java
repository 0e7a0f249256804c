package dev.windrow.behaviour;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test once with each {@link Memory}, which it passes to {@code reopen}. */
@ParameterizedTest
@EnumSource(Memory.class)
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface WithAndWithoutSpilling {}
