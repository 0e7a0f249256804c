package dev.windrow.behaviour.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.windrow.iceberg.IcebergTable;
import dev.windrow.iceberg.WindrowFileIO;
import dev.windrow.servers.DatabaseServer;
import dev.windrow.servers.SeaweedFs;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.Test;

/** Real catalogs and a real object store, all on loopback. */
class IcebergCatalogTest extends OnIceberg {
    private static String onS3() {
        assumeTrue(SeaweedFs.isInstalled());
        SeaweedFs.start().reset();
        return "s3://" + SeaweedFs.BUCKET + "/" + UUID.randomUUID();
    }

    private void exercise(IcebergTable<Item> table) {
        table.append(items(0, 6));
        long first = table.snapshotId();
        table.upsert(items(5, 8), "id");
        table.deleteWhere(item -> item.id() == 1);
        assertThat(ids(table)).containsExactly(0L, 2L, 3L, 4L, 5L, 6L, 7L);
        assertThat(table.asOf(first).rows().count()).isEqualTo(6);
        table.compact();
        table.expireSnapshots(Instant.MAX);
        assertThat(ids(table)).containsExactly(0L, 2L, 3L, 4L, 5L, 6L, 7L);
    }

    @Test
    void aTableAtAPathOnS3() {
        exercise(IcebergTable.create(ctx, onS3(), Item.class, Map.of("format-version", "3"), "bucket(2, id)"));
    }

    @Test
    void aLostReplyFromS3CommitsOnce() {
        IcebergTable<Item> table = IcebergTable.create(ctx, onS3(), Item.class);
        AtomicInteger repliesToLose = SeaweedFs.start()
                .on(1, request -> request.is("PUT", "v2.metadata.json"), exchange -> exchange.passCutting(0));
        table.append(items(0, 2));

        assertThat(repliesToLose).hasValue(0);
        assertThat(ids(table)).containsExactly(0L, 1L);
    }

    @Test
    void theJdbcCatalogOnPostgresWithFilesOnS3() {
        assumeTrue(DatabaseServer.POSTGRES.isInstalled());
        try (JdbcCatalog postgres = new JdbcCatalog()) {
            postgres.initialize(
                    "test",
                    Map.of(
                            "uri",
                            DatabaseServer.POSTGRES.newDatabase(),
                            "warehouse",
                            onS3(),
                            "io-impl",
                            WindrowFileIO.class.getName()));
            exercise(IcebergTable.create(ctx, postgres, "db.t", Item.class, "day"));
        }
    }

    @Test
    void aRestCatalog() throws Exception {
        Server server = new Server(new InetSocketAddress("127.0.0.1", 0));
        ServletContextHandler handler = new ServletContextHandler();
        handler.addServlet(new ServletHolder(new RESTCatalogServlet(new RESTCatalogAdapter(catalog))), "/*");
        server.setHandler(handler);
        server.start();
        try (RESTCatalog rest = new RESTCatalog()) {
            rest.initialize(
                    "test", Map.of("uri", server.getURI().toString(), "io-impl", WindrowFileIO.class.getName()));
            exercise(IcebergTable.create(ctx, rest, "db.t", Item.class, "day"));
            assertThatThrownBy(() -> IcebergTable.open(ctx, rest, "db.other", Item.class))
                    .hasMessageContaining("db.other");
        } finally {
            server.stop();
        }
    }
}
