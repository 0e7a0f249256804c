package dev.windrow.behaviour.pushdown;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.Engines;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a file of parcels, and a context that reads functions however small the input is. */
abstract class OnParcels extends BehaviourTest {
    private final List<Parcel> written;
    Path file;

    OnParcels(List<Parcel> written) {
        this.written = written;
    }

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    @BeforeEach
    void writeParcels() {
        file = Parcel.write(ctx, written, directory.resolve("parcels.parquet"));
    }

    Pipe<Parcel> parcels() {
        return Parcel.read(ctx, file);
    }
}
