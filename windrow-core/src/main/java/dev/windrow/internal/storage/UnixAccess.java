package dev.windrow.internal.storage;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** {@link Access} on a local disk, with owners and groups by number. */
final class UnixAccess {
    private static final int MODE_BITS = 07777;
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");
    private static final Path CP = Path.of("/bin/cp");

    private UnixAccess() {}

    static boolean appliesTo(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("unix");
    }

    /** Changing the mode afterwards would clear the setgid bit, by which a directory passes its group on. */
    static void createPrivateDirectory(Path path) throws IOException {
        Files.createDirectory(path, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    }

    static Optional<Access> of(Path path) throws IOException {
        if (!appliesTo(path)) {
            return Optional.empty();
        }
        try {
            Map<String, Object> found = Files.readAttributes(path, "unix:mode,uid,gid");
            int mode = (Integer) Objects.requireNonNull(found.get("mode"));
            return Optional.of(new Access(
                    mode & MODE_BITS,
                    String.valueOf(found.get("uid")),
                    String.valueOf(found.get("gid")),
                    NioPaths.location(path)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    static void grant(Path path, Access access) throws IOException {
        if (access.favoursGroup()) {
            copyAcl(NioPaths.path(access.model()), path);
        }
        Access now = of(path).orElse(access);
        boolean inGroup = now.group().equals(access.group()) || change(path, "unix:gid", access.group());
        int mode = inGroup ? access.mode() : access.modeInAnotherGroup();
        if (mode != now.mode()) {
            Files.setAttribute(path, "unix:mode", mode);
        }
        if (!now.owner().equals(access.owner())) {
            change(path, "unix:uid", access.owner());
        }
    }

    /**
     * Java can neither see nor set a POSIX access control list, but it copies one with its file or directory. Copying
     * a file's bytes for that would double the cost of a write, so GNU's {@code cp} is asked to leave them out.
     */
    private static void copyAcl(Path model, Path path) throws IOException {
        if (Files.isDirectory(model) && Files.isDirectory(path)) {
            Path twin = path.resolveSibling("." + UUID.randomUUID());
            Files.copy(model, twin, StandardCopyOption.COPY_ATTRIBUTES);
            if (!Files.isWritable(twin)) {
                Files.setPosixFilePermissions(twin, OWNER_ONLY);
            }
            try (Stream<Path> children = Files.list(path)) {
                for (Path child : children.toList()) {
                    Files.move(child, twin.resolve(child.getFileName()));
                }
            }
            Files.move(twin, path, StandardCopyOption.ATOMIC_MOVE);
        } else if (Files.isRegularFile(model) && Files.isRegularFile(path) && Files.isExecutable(CP)) {
            new ProcessBuilder(CP.toString(), "--attributes-only", "--preserve=mode", model.toString(), path.toString())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        }
    }

    /** Only root may give a file away, or to a group that it is not in. */
    private static boolean change(Path path, String attribute, String id) throws IOException {
        try {
            Files.setAttribute(path, attribute, Integer.valueOf(id));
            return true;
        } catch (FileSystemException e) {
            return false;
        }
    }
}
