package dev.windrow.internal.output;

import dev.windrow.internal.storage.StagingArea;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The file that says which files a directory holds, {@code _SUCCESS} or a table's manifest, with the rules by which
 * one write may change it. This is all that a {@link Commit} knows of a kind of output. Paths are relative to the
 * record's directory.
 */
public interface CommitRecord {
    /** The file or directory that is written. It is the record's directory, or a partition of that. */
    URI location();

    /** Where the record lies. */
    URI file();

    /** Where the writers that change this record in place work. */
    StagingArea area();

    /** Whether files go to their places and the record commits them. If not, the whole output is renamed there. */
    boolean inPlace();

    /** Whether the write keeps files that are there, so that it must build on what other writers commit. */
    boolean keepsFiles();

    /**
     * Reads what is stored now, and throws a {@code Failure} unless that allows the write. A commit asks before the
     * job, after it, and before each attempt at the commit point.
     *
     * @return the files that the write removes, or nothing if its place is vacant
     */
    Optional<List<String>> check() throws IOException;

    /** Whether the last {@link #check} found the write committed: by its run's id, or by a request whose reply was lost. */
    boolean isDone();

    /** The files that the record listed at the last {@link #check}, whose permissions new ones are given. */
    Collection<String> held();

    /** The files that the stored record lists, or nothing if there is no such list. */
    Optional<? extends Set<String>> committed() throws IOException;

    /** Gives another tool's files a record of ours, by {@link Commit#restate}, before new files arrive among them. */
    void adopt(Commit commit) throws IOException;

    /** Called once the journal is written, and before any file goes to its place. It may refuse the write. */
    default void checkAlone() throws IOException {}

    /** Writes the record that the last {@link #check} read, as it is to be after the write. */
    void write(OutputStream out) throws IOException;
}
