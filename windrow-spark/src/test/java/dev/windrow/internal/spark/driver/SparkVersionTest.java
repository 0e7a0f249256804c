package dev.windrow.internal.spark.driver;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.WindrowException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SparkVersionTest {
    @Test
    void vendorsBuildsAndPreviewsAreServed() {
        for (String version : List.of("3.5.0", "3.5.1-amzn-0", "3.5.4.7.3.2.0-957", "4.0.0-preview2", "4.10.1")) {
            assertThatCode(() -> SparkVersion.requireSupported(version)).doesNotThrowAnyException();
        }
    }

    @Test
    void anyOtherIsRefusedByName() {
        for (String version : List.of("2.4.8", "3.4.3", "3.50.0", "5.0.0")) {
            assertThatThrownBy(() -> SparkVersion.requireSupported(version))
                    .isInstanceOf(WindrowException.class)
                    .hasMessageContainingAll("Spark " + version, "3.5 and 4.x");
        }
    }
}
