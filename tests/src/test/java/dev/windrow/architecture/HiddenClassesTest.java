package dev.windrow.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.windrow.Context;
import org.junit.jupiter.api.Test;

class HiddenClassesTest {
    /** A hidden class joins the package that defines it, and a record's code needs that of the codecs. */
    @Test
    void onlyTheStageCompilerAndTheRecordCodecsDefineThem() {
        assertThat(new ClassFileImporter()
                                .importUrl(Context.class
                                        .getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation())
                                .stream()
                                .flatMap(type -> type.getMethodCallsFromSelf().stream())
                                .filter(call -> call.getName().startsWith("defineHiddenClass"))
                                .map(call -> call.getOriginOwner().getPackageName()))
                .containsExactlyInAnyOrder("dev.windrow.internal.compiler", "dev.windrow.internal.codec.record");
    }
}
