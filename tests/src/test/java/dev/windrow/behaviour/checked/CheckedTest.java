package dev.windrow.behaviour.checked;

import static dev.windrow.behaviour.Failures.assertThatJobFails;

import dev.windrow.Context;
import dev.windrow.behaviour.BehaviourTest;

abstract class CheckedTest extends BehaviourTest {
    @Override
    protected Context.Builder builder() {
        return super.builder().checked(true);
    }

    /** The step must have been added on the line before the call of this. */
    static void assertBlamed(Runnable action, String step, String... words) {
        StackTraceElement caller = new Throwable().getStackTrace()[1];
        assertThatJobFails(action::run)
                .hasMessageStartingWith(
                        step + " at " + caller.getFileName() + ":" + (caller.getLineNumber() - 1) + " failed")
                .hasMessageContainingAll(words);
    }
}
