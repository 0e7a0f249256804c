package dev.windrow.internal.storage;

import java.net.URI;

/**
 * Who may use a file or directory.
 *
 * @param mode the bits that {@code chmod} takes
 * @param model what it was read from, which may have an access control list as well. Its mode then shows the most
 *     that the list gives anyone, in the place of the group's rights
 */
public record Access(int mode, String owner, String group, URI model) {
    private static final int OWNER = 0700;
    private static final int GROUP = 0070;
    private static final int OTHERS = 0007;
    private static final int READ = 0444;
    private static final int READ_AND_WRITE = 0666;
    private static final int SET_GROUP = 02000;
    private static final int SEARCH = 0111;

    /** The mode for a file that could not be given the group: its own group gets no more than others do. */
    public int modeInAnotherGroup() {
        int shared = mode >> 3 & mode & OTHERS;
        return (mode & ~GROUP & ~OTHERS) | shared << 3 | shared;
    }

    /** Whether the group's bits show more than those of others, so that it matters whom they stand for. */
    boolean favoursGroup() {
        return (mode >> 3 & ~mode & (READ | SEARCH) & OTHERS) != 0;
    }

    /** What both allow. */
    Access narrowedTo(Access other) {
        Access both = new Access(mode & other.mode, owner, group, favoursGroup() ? model : other.model);
        return group.equals(other.group) ? both : new Access(both.modeInAnotherGroup(), owner, group, both.model);
    }

    /** The access of a file that gives the same people the same rights as this directory does. */
    Access asFile() {
        return new Access(mode & READ_AND_WRITE, owner, group, model);
    }

    /** The reverse of {@link #asFile}. It keeps the bit by which a directory above passes its group on. */
    Access asDirectory(Access above) {
        return new Access((above.mode & SET_GROUP) | OWNER | mode | (mode & READ) >> 2, owner, group, model);
    }

    /** What is left of a file's access by a directory above it. */
    Access behind(Access directory) {
        int search = group.equals(directory.group) ? directory.mode : directory.modeInAnotherGroup();
        return new Access(mode & (OWNER | (search & SEARCH) * 7), owner, group, model);
    }
}
