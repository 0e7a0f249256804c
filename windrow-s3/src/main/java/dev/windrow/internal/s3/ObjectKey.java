package dev.windrow.internal.s3;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.WrittenUri;
import java.net.URI;
import java.util.Objects;

/**
 * A location as S3 names it.
 *
 * @param name empty for the bucket itself
 */
record ObjectKey(String scheme, String bucket, String name) {
    static ObjectKey of(URI location) {
        return new ObjectKey(
                location.getScheme(),
                location.getAuthority(),
                location.getPath().substring(1));
    }

    /** What follows the bucket is the key as it was typed: nothing in it is an escape, a query or a step up. */
    static ObjectKey parse(String path) {
        WrittenUri uri = Objects.requireNonNull(WrittenUri.parse(path));
        if (!uri.authority().matches("[\\w.-]+")) {
            throw new Failure(Secrets.hide(path) + " does not begin with the name of a bucket. Write " + uri.scheme()
                    + "://bucket/key, and give credentials and an endpoint through the environment or a profile.");
        }
        int slash = path.indexOf('/', uri.scheme().length() + "://".length());
        return new ObjectKey(
                uri.scheme(),
                uri.authority(),
                slash < 0 ? "" : path.substring(slash + 1).replaceFirst("/+$", ""));
    }

    URI location() {
        return URI.create(scheme + "://" + bucket + "/" + Locations.escape(name));
    }

    /** Another key of the bucket. */
    ObjectKey named(String other) {
        return new ObjectKey(scheme, bucket, other);
    }

    /** What all the keys below this one begin with. Without the slash, {@code day=1} would take in {@code day=10}. */
    String prefix() {
        return name.isEmpty() ? "" : name + "/";
    }

    @Override
    public String toString() {
        return scheme + "://" + bucket + "/" + name;
    }
}
