package dev.windrow.behaviour.reading;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.io.Csv;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes input files. */
abstract class ReadingTest extends BehaviourTest {
    Path file(String name, String text) {
        return file(name, text.getBytes(UTF_8));
    }

    Path file(String name, byte[] content) {
        try {
            Path file = directory.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    <T> Pipe<T> csv(Csv<T> format, String text) {
        return ctx.read(file("in.csv", text), format);
    }

    static void assertFails(Pipe<?> pipe, String... words) {
        assertThatJobFails(pipe::collect).hasMessageContainingAll(words);
    }
}
