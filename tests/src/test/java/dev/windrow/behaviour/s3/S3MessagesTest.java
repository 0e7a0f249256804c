package dev.windrow.behaviour.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.windrow.WindrowException;
import dev.windrow.io.Csv;
import dev.windrow.servers.SeaweedFs;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class S3MessagesTest extends OnS3 {
    record Sale(int day) {}

    /** All that a log would show of the failure, in which no secret may be. */
    private static String failureOf(Runnable job) {
        Throwable thrown = catchThrowable(job::run);
        assertThat(thrown).isInstanceOf(WindrowException.class);
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContain(SeaweedFs.SECRET, "key-id", "hush");
        return thrown.getMessage();
    }

    private String readFailure(String path) {
        return failureOf(() -> ctx.textFile(path).collect());
    }

    private String writeFailure(String path) {
        return failureOf(() -> ctx.parallelize(List.of(new Sale(1))).write(path, Csv.of(Sale.class)));
    }

    @Test
    void aMissingBucketOrKey() {
        assertThat(readFailure("s3://nowhere/in")).contains("no bucket \"nowhere\"", "create it");
        assertThat(writeFailure("s3://nowhere/out")).contains("no bucket \"nowhere\"");
        assertThat(readFailure(path("in"))).contains("no file or directory " + path("in"));
    }

    @Test
    void credentialsInThePath() {
        assertThat(readFailure("s3://me:hush@shop/in")).contains("s3://bucket/key", "environment");
    }

    @Test
    void missingCredentials() {
        assumeFalse(System.getenv().containsKey("AWS_ACCESS_KEY_ID")
                || System.getenv().containsKey("AWS_PROFILE"));
        assumeFalse(Files.exists(Path.of(System.getProperty("user.home"), ".aws")));
        System.clearProperty("aws.accessKeyId");

        assertThat(readFailure(path("in"))).contains("No AWS credentials", path("in"), "AWS_ACCESS_KEY_ID");
    }

    @Test
    void wrongCredentials() {
        System.setProperty("aws.secretAccessKey", "hush");

        assertThat(readFailure(path("in"))).contains("did not accept the credentials", path("in"));
    }

    @Test
    void aDeniedRequest() {
        System.setProperty("aws.accessKeyId", SeaweedFs.READER);
        assertThat(writeFailure(path("out"))).contains("S3 denied the request", path("out"));

        proxy.always(request -> true, exchange -> exchange.refuse(403, "AccessDenied"));
        assertThat(readFailure(path("in"))).contains("S3 denied the request", path("in"));
    }
}
