package dev.windrow.behaviour.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.behaviour.EmbeddedOnly;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EmbeddedOnly
class S3StallTest extends OnS3 {
    @Test
    @Timeout(180)
    @EnabledIfSystemProperty(named = "stall", matches = "true", disabledReason = "The SDK waits for 30 seconds.")
    void aDownloadThatStallsGoesOnWhereItWas() {
        put("lines.txt", "row\n".repeat(50_000));
        CompletableFuture<Void> over = new CompletableFuture<>();
        AtomicInteger left = proxy.on(1, request -> request.is("GET", "/lines.txt"), exchange -> {
            exchange.passCutting(100_000);
            over.join();
        });

        try {
            assertThat(ctx.textFile(path("lines.txt")).collect())
                    .hasSize(50_000)
                    .containsOnly("row");
        } finally {
            over.complete(null);
        }
        assertThat(left).hasValueLessThan(1);
    }
}
