package dev.windrow.internal.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PreloaderTest {
    /** A name that is gone costs only a search of the class path, so the list need not follow every change. */
    @Test
    void nineInTenOfItsClassesStillExist() {
        List<String> names = Preloader.classNames(Preloader.EVERY_JOB
                + Preloader.CSV
                + Preloader.LATER_STAGES
                + Preloader.LARGE_JOBS
                + Preloader.LARGE_JOINS);

        assertThat(names)
                .filteredOn(name ->
                        Preloader.class.getResource("/" + name.replace('.', '/').replace("!", "") + ".class") == null)
                .hasSizeLessThan(names.size() / 10);
    }
}
