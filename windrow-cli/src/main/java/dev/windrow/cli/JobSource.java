package dev.windrow.cli;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A job's source, read once so that what is compiled is what was fingerprinted. */
record JobSource(Path file, String text) {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    static JobSource read(Path file) throws IOException {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw CommandException.failure("there is no source file " + file.toAbsolutePath());
        }
        try {
            String text = Files.readString(file);
            return new JobSource(file, text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            throw CommandException.failure(file + " is not UTF-8 text. Give a Java source file, saved as UTF-8.");
        }
    }

    String fileName() {
        return String.valueOf(file.getFileName());
    }
}
