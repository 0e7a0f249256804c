package dev.windrow.behaviour.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.servers.Proxy;
import dev.windrow.servers.SeaweedFs;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Gives each test a directory in a real server's bucket, and checks that it leaves no upload open. */
public abstract class OnS3 extends BehaviourTest {
    protected static final String BUCKET = SeaweedFs.BUCKET;

    protected static Proxy proxy;

    /** Another program's view of the bucket. */
    protected static S3Client s3;

    protected final String prefix = UUID.randomUUID() + "/";

    @BeforeAll
    static void startServer() {
        assumeTrue(SeaweedFs.isInstalled());
        proxy = SeaweedFs.start();
        if (s3 == null) {
            s3 = S3Client.builder()
                    .httpClientBuilder(UrlConnectionHttpClient.builder())
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .forcePathStyle(true)
                    .build();
        }
    }

    @BeforeEach
    void forgetRequests() {
        proxy.reset();
    }

    @AfterEach
    void leavesNoUploadOpen() {
        SeaweedFs.start().reset();
        assertThat(s3.listMultipartUploads(list -> list.bucket(BUCKET).prefix(prefix))
                        .uploads())
                .isEmpty();
    }

    protected String path(String name) {
        return "s3://" + BUCKET + "/" + prefix + name;
    }

    protected void put(String name, String text) {
        put(name, text.getBytes(UTF_8));
    }

    protected void put(String name, byte[] bytes) {
        s3.putObject(put -> put.bucket(BUCKET).key(prefix + name), RequestBody.fromBytes(bytes));
    }

    protected String get(String name) {
        return s3.getObjectAsBytes(get -> get.bucket(BUCKET).key(prefix + name)).asUtf8String();
    }

    /** All the objects of this test. */
    protected List<String> keys() {
        return s3.listObjectsV2Paginator(list -> list.bucket(BUCKET).prefix(prefix)).contents().stream()
                .map(S3Object::key)
                .map(key -> key.substring(prefix.length()))
                .toList();
    }
}
