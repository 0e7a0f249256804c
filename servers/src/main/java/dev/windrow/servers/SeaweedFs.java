package dev.windrow.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An S3 server, which clients reach through a {@link Proxy}. Its address is known before it starts. */
public final class SeaweedFs {
    public static final String BUCKET = "shop";

    /** The key of a user who may only read and list. All users have the same secret. */
    public static final String READER = "reader-key-id";

    public static final String SECRET = "a-secret-for-tests";

    private static final String ADMIN = "admin-key-id";
    private static final String IDENTITIES = """
            {"identities": [
              {"name": "admin", "credentials": [{"accessKey": "%1$s", "secretKey": "%3$s"}],
               "actions": ["Admin", "Read", "Write", "List"]},
              {"name": "reader", "credentials": [{"accessKey": "%2$s", "secretKey": "%3$s"}],
               "actions": ["Read", "List"]}]}
            """.formatted(ADMIN, READER, SECRET);
    private static final List<String> PORTS = List.of(
            "s3.port",
            "s3.port.grpc",
            "master.port",
            "master.port.grpc",
            "volume.port",
            "volume.port.grpc",
            "filer.port",
            "filer.port.grpc");

    private static final Proxy PROXY = new Proxy();
    private static boolean started;

    private SeaweedFs() {}

    public static boolean isInstalled() {
        return Programs.find("weed").isPresent();
    }

    /** The system properties that lead the AWS SDK to this server, and nowhere else. */
    public static Map<String, String> properties() {
        return Map.of(
                "aws.endpointUrl",
                "http://127.0.0.1:" + PROXY.port(),
                "aws.accessKeyId",
                ADMIN,
                "aws.secretAccessKey",
                SECRET,
                "aws.region",
                "us-east-1",
                "aws.disableEc2Metadata",
                "true");
    }

    /** Starts the server unless it runs, and sets the {@link #properties}. It has one empty {@link #BUCKET}. */
    public static synchronized Proxy start() {
        properties().forEach(System::setProperty);
        if (!started) {
            try {
                PROXY.leadTo(launch());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            started = true;
        }
        return PROXY;
    }

    private static int launch() throws IOException {
        Path directory = Files.createTempDirectory("seaweedfs");
        List<String> command = new ArrayList<>(List.of(
                Programs.find("weed").orElseThrow().toString(),
                "server",
                "-dir=" + directory,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=1024",
                "-volume.max=1000",
                "-s3",
                "-s3.ip.bind=127.0.0.1",
                "-s3.port.iceberg=0",
                "-s3.config=" + Files.writeString(directory.resolve("identities.json"), IDENTITIES),
                "-s3.localSocket=" + directory.resolve("s3.sock"),
                "-filer.localSocket=" + directory.resolve("filer.sock")));
        int[] ports = Programs.freePorts(PORTS.size());
        for (int i = 0; i < ports.length; i++) {
            command.add("-" + PORTS.get(i) + "=" + ports[i]);
        }
        Programs.start(command, directory, () -> {
            new Socket(InetAddress.getLoopbackAddress(), ports[0]).close();
            // A bucket is a directory of the filer, which asks for no signature.
            HttpURLConnection request = (HttpURLConnection)
                    URI.create("http://127.0.0.1:" + ports[PORTS.indexOf("filer.port")] + "/buckets/" + BUCKET + "/")
                            .toURL()
                            .openConnection();
            request.setRequestMethod("POST");
            return request.getResponseCode() == HttpURLConnection.HTTP_CREATED;
        });
        return ports[0];
    }
}
