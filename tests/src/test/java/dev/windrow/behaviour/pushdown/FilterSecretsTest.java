package dev.windrow.behaviour.pushdown;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.Engines;
import dev.windrow.parquet.Parquet;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A filter's constants may be secrets that its function has captured. */
class FilterSecretsTest extends BehaviourTest {
    private record Login(String token, String user, UUID session, long card, LocalDate day, int tries) {}

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    @Test
    void plansAndReportsShowTheShapeOfAFilterWithoutItsSecrets() {
        String token = "hunter2-key";
        Set<String> users = Set.of("hunter2-ann", "hunter2-bob");
        UUID session = UUID.fromString("feedbeef-0000-4000-8000-000000000001");
        long card = 4_929_123_456_789_012L;
        LocalDate day = LocalDate.of(2024, 3, 9);
        String file = directory.resolve("logins.parquet").toString();
        ctx.parallelize(List.of(new Login(token, "hunter2-ann", session, card, day, 3)))
                .write(file, Parquet.of(Login.class));

        Pipe<Login> found = ctx.read(file, Parquet.of(Login.class))
                .filter(login -> token.equals(login.token())
                        && login.card() == card
                        && login.tries() == 3
                        && session.equals(login.session())
                        && users.contains(login.user())
                        && login.token().startsWith("hunter2")
                        && login.user().compareTo("hunter2") > 0
                        && !login.day().isBefore(day));

        assertThat(found.collect()).hasSize(1);
        for (String text : List.of(ctx.lastRun().toString(), found.explain())) {
            assertThat(text)
                    .contains("token = ?", "card = ?", "tries = 3", "user in [?, ?]", "user > ?", "day >= 2024-03-09")
                    .doesNotContain("hunter2", "feedbeef", "4929123");
        }
    }
}
