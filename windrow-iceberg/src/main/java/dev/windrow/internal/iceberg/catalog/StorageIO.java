package dev.windrow.internal.iceberg.catalog;

import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Stores;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** A {@link Storage} as Iceberg's library wants it. A copy in another JVM has the default stores. */
public final class StorageIO implements FileIO {
    private static final long serialVersionUID = 1L;
    private static final String LOCAL = "file:";
    private static final int BUFFER_BYTES = 1 << 16;

    private final transient Storage storage;

    public StorageIO(Storage storage) {
        this.storage = storage;
    }

    /** Iceberg's locations look like URIs, but are not percent-encoded. */
    public static URI locate(Storage storage, String location) {
        return storage.resolve(
                location.startsWith(LOCAL)
                        ? Path.of(location.substring(LOCAL.length())).toUri().toString()
                        : location);
    }

    /** The reverse of {@link #locate}. */
    public static String text(URI location) {
        return location.getScheme().equals("file")
                ? LOCAL + location.getPath()
                : Locations.unescape(location.toString());
    }

    /** A new file, buffered, that knows its size. */
    public static PositionOutputStream create(Storage storage, URI file) throws IOException {
        return new Counted(storage, file, false);
    }

    @Override
    public InputFile newInputFile(String location) {
        return newInputFile(location, -1);
    }

    @Override
    public InputFile newInputFile(String location, long length) {
        return new StoredFile(storage, location, locate(storage, location), length);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new StoredFile(storage, location, locate(storage, location), -1);
    }

    @Override
    public void deleteFile(String location) {
        try {
            storage.deleteAll(List.of(locate(storage, location)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Object readResolve() {
        return new StorageIO(new Stores(null));
    }

    private record StoredFile(Storage storage, String location, URI file, long knownLength)
            implements InputFile, OutputFile {
        @Override
        public long getLength() {
            return knownLength >= 0
                    ? knownLength
                    : status().orElseThrow(this::missing).size();
        }

        @Override
        public boolean exists() {
            return status().isPresent();
        }

        private Optional<Storage.Entry> status() {
            try {
                return storage.status(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private NotFoundException missing() {
            return new NotFoundException(
                    "The table's file %s is missing. If its snapshot expired during the job, run it again.",
                    Locations.display(file));
        }

        @Override
        public SeekableInputStream newStream() {
            return new Seekable(this);
        }

        @Override
        public PositionOutputStream create() {
            try {
                return new Counted(storage, file, true);
            } catch (FileAlreadyExistsException e) {
                throw new AlreadyExistsException(e, "%s exists already.", Locations.display(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            try {
                return create();
            } catch (AlreadyExistsException e) {
                new StorageIO(storage).deleteFile(location);
                return create();
            }
        }

        @Override
        public InputFile toInputFile() {
            return this;
        }
    }

    private static final class Seekable extends SeekableInputStream {
        private final StoredFile stored;
        private @Nullable InputStream in;
        private long position;

        Seekable(StoredFile stored) {
            this.stored = stored;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void seek(long offset) throws IOException {
            if (offset != position) {
                close();
                position = offset;
            }
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int start, int length) throws IOException {
            try {
                in = in == null
                        ? new BufferedInputStream(stored.storage.open(stored.file, position), BUFFER_BYTES)
                        : in;
                int count = in.read(into, start, length);
                position += Math.max(0, count);
                return count;
            } catch (NoSuchFileException e) {
                throw stored.missing();
            }
        }

        @Override
        public void close() throws IOException {
            InputStream open = in;
            in = null;
            if (open != null) {
                open.close();
            }
        }
    }

    private static final class Counted extends PositionOutputStream {
        private final Storage storage;
        private final URI file;
        private final boolean durable;
        private final OutputStream out;
        private long position;
        private boolean closed;

        Counted(Storage storage, URI file, boolean durable) throws IOException {
            this.storage = storage;
            this.file = file;
            this.durable = durable;
            this.out = new BufferedOutputStream(storage.create(file), BUFFER_BYTES);
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            out.write(value);
            position++;
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            out.write(bytes, start, length);
            position += length;
        }

        @Override
        public void close() throws IOException {
            if (!closed) {
                closed = true;
                out.close();
                if (durable) {
                    storage.flush(file);
                }
            }
        }
    }
}
