package dev.windrow.iceberg;

import java.util.Map;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Lets a catalog reach local files and S3 as Windrow does, with no Hadoop. Give its name as the catalog's {@code io-impl}. */
public final class WindrowFileIO implements FileIO {
    private static final long serialVersionUID = 1L;

    private final FileIO files = IcebergFactory.fileIO();

    /** A catalog calls this. */
    public WindrowFileIO() {}

    @Override
    public InputFile newInputFile(String path) {
        return files.newInputFile(path);
    }

    @Override
    public InputFile newInputFile(String path, long length) {
        return files.newInputFile(path, length);
    }

    @Override
    public OutputFile newOutputFile(String path) {
        return files.newOutputFile(path);
    }

    @Override
    public void deleteFile(String path) {
        files.deleteFile(path);
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }
}
