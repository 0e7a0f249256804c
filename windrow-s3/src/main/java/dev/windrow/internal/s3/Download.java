package dev.windrow.internal.s3;

import dev.windrow.internal.base.BulkInputStream;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.FileVersion;
import java.io.IOException;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** A range of an object as a stream. If it stalls or is cut short, it goes on from where it was, in the same version. */
final class Download extends BulkInputStream {
    /** To read so much to no purpose is cheaper than to connect again. */
    private static final int DRAINED = 1 << 16;

    private final Requests requests;
    private final ObjectKey key;
    private final @Nullable FileVersion listed;
    private @Nullable String tag;
    private long position;
    private long end;
    private @Nullable ResponseInputStream<GetObjectResponse> body;

    /**
     * Sends the first request.
     *
     * @param listed the version to demand, or null for the one that is there now
     * @param end where to stop, unless the object ends sooner
     */
    Download(Requests requests, ObjectKey key, @Nullable FileVersion listed, long start, long end) throws IOException {
        this.requests = requests;
        this.key = key;
        this.listed = listed;
        this.tag = listed == null ? null : listed.tag();
        this.position = start;
        this.end = listed == null ? end : Math.min(end, listed.size());
        connect();
    }

    private void connect() throws IOException {
        if (position >= end) {
            return;
        }
        boolean open = end == Long.MAX_VALUE;
        String range = open && position == 0 ? null : "bytes=" + position + "-" + (open ? "" : end - 1);
        ResponseInputStream<GetObjectResponse> answer;
        try {
            answer = requests.send(
                    key,
                    s3 -> s3.getObject(get -> get.bucket(key.bucket())
                            .key(key.name())
                            .range(range)
                            .ifMatch(tag)));
        } catch (Requests.Refusal e) {
            if (e.status == Requests.RANGE_NOT_SATISFIABLE && tag == null) {
                end = position;
                return;
            } else if (e.status == Requests.CONDITION_FAILED || e.status == Requests.RANGE_NOT_SATISFIABLE) {
                throw changed();
            }
            throw e;
        }
        // A store that ignores the condition still says which version it sends.
        if (tag != null && !tag.equals(answer.response().eTag())) {
            answer.abort();
            throw changed();
        }
        tag = answer.response().eTag();
        end = Math.min(end, position + answer.response().contentLength());
        body = answer;
    }

    private Failure changed() {
        return listed == null
                ? new Failure(key + " was replaced while it was read. Run the job again.").spoiling()
                : listed.changed();
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
        for (int attempt = 1; position < end && length > 0; attempt++) {
            if (body == null) {
                connect();
            }
            String problem = "it ended early";
            try {
                int count = Objects.requireNonNull(body).read(into, start, (int) Math.min(length, end - position));
                if (count > 0) {
                    position += count;
                    return count;
                }
            } catch (IOException | SdkException e) {
                problem = e.toString();
            }
            abort();
            if (attempt == Requests.ATTEMPTS) {
                throw new IOException("The download of " + key + " broke off at byte " + position + ": " + problem);
            }
            Requests.backOff(attempt);
        }
        return length == 0 ? 0 : -1;
    }

    @Override
    public void close() throws IOException {
        if (body != null && end - position <= DRAINED) {
            IOUtils.closeQuietly(body);
            body = null;
        }
        abort();
        end = position;
    }

    private void abort() {
        if (body != null) {
            body.abort();
            body = null;
        }
    }
}
