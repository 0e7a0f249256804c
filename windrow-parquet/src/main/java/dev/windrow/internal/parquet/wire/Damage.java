package dev.windrow.internal.parquet.wire;

import dev.windrow.internal.base.Failure;

/** The errors for a file that breaks the format's rules, or uses a part of it that Windrow does not read. */
public final class Damage {
    private Damage() {}

    public static Failure of(String fault) {
        return new Failure("The Parquet file is damaged: " + fault + ". Copy it or write it again.");
    }

    public static void check(boolean sound, String fault) {
        if (!sound) {
            throw of(fault);
        }
    }

    public static Failure unsupported(String feature) {
        return new Failure(
                "The Parquet file uses " + feature + ", which Windrow does not read. Write it again without.");
    }

    /** Refuses a size, taken from the file, that one buffer of this JVM should not have. */
    public static int checkFits(long size, String what) {
        long most = Math.min(Runtime.getRuntime().maxMemory() / 4, 1 << 30);
        if (size > most) {
            throw new Failure("The Parquet file has " + what + " of " + size + " bytes, and the limit is " + most
                    + ": a quarter of the heap, up to 1 GiB. Raise -Xmx, or write the file with smaller pages and row"
                    + " groups.");
        }
        return (int) size;
    }
}
