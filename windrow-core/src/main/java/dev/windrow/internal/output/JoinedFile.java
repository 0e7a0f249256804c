package dev.windrow.internal.output;

import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Storage.ByteRange;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.output.CountingOutputStream;

/**
 * The layout of a file that is made of pieces, as ranges of scratch files. What a format adds of its own, such as a
 * footer, is one more such file. So every byte's offset is known before any is copied.
 */
final class JoinedFile {
    private final List<ByteRange> ranges = new ArrayList<>();

    /** How many of the format's own bytes have their place. */
    private long ownBytes;

    private JoinedFile() {}

    /** The first piece whole, and then the rows of the others. */
    static JoinedFile concatenating(List<Piece> pieces) {
        JoinedFile file = new JoinedFile();
        for (Piece piece : pieces) {
            file.ranges.add(new ByteRange(piece.file(), file.ranges.isEmpty() ? 0 : piece.start(), piece.end()));
        }
        return file;
    }

    /** As a format lays the pieces out, with its own bytes in a new file. */
    static JoinedFile of(OutputFormat.Container format, List<Piece> pieces, URI own, TaskScope task)
            throws IOException {
        JoinedFile file = new JoinedFile();
        Storage storage = task.storage();
        try (CountingOutputStream out =
                new CountingOutputStream(new BufferedOutputStream(storage.create(own), Encoding.BUFFER_BYTES))) {
            List<OutputFormat.WrittenPiece> written = new ArrayList<>();
            for (Piece piece : pieces) {
                written.add(new OutputFormat.WrittenPiece() {
                    @Override
                    public long size() {
                        return piece.end();
                    }

                    @Override
                    public InputStream open(long offset) throws IOException {
                        return storage.open(piece.file(), offset);
                    }

                    @Override
                    public void copy(long start, long end) {
                        file.addOwn(own, out.getByteCount());
                        file.add(piece.file(), start, end);
                    }
                });
            }
            format.spillingTo(task.spills()).join(written, out);
            file.addOwn(own, out.getByteCount());
        }
        return file;
    }

    private void addOwn(URI own, long end) {
        if (end > ownBytes) {
            add(own, ownBytes, end);
            ownBytes = end;
        }
    }

    private void add(URI source, long start, long end) {
        ByteRange last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
        if (last != null && last.end() == start && last.file().equals(source)) {
            ranges.set(ranges.size() - 1, new ByteRange(source, last.start(), end));
        } else {
            ranges.add(new ByteRange(source, start, end));
        }
    }

    /** Whether the format has written all of it. */
    boolean isOwn() {
        return ownBytes > 0 && ranges.size() == 1;
    }

    /** What fills a file. One that is the first piece has that piece's bytes already. */
    List<PieceCopy> copiesTo(URI target) {
        Map<URI, PieceCopy> copies = new LinkedHashMap<>();
        long offset = 0;
        for (ByteRange range : ranges) {
            copies.computeIfAbsent(range.file(), source -> new PieceCopy(source, new ArrayList<>(), target))
                    .spans()
                    .add(new PieceCopy.Span(range.start(), range.end(), offset));
            offset += range.end() - range.start();
        }
        copies.remove(target);
        return new ArrayList<>(copies.values());
    }

    /** Writes a new file from start to end, as any store allows. */
    void stream(URI target, Storage storage) throws IOException {
        try (OutputStream out = storage.create(target)) {
            for (ByteRange range : ranges) {
                storage.copy(range, out);
            }
        }
    }
}
