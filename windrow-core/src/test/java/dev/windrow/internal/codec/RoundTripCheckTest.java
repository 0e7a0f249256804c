package dev.windrow.internal.codec;

import static dev.windrow.internal.codec.Coding.coder;
import static dev.windrow.internal.codec.Coding.coldCoder;
import static dev.windrow.internal.codec.Coding.hotCoder;
import static dev.windrow.internal.codec.Coding.key;
import static dev.windrow.internal.codec.Coding.roundTrip;
import static dev.windrow.internal.codec.Coding.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Pair;
import dev.windrow.internal.base.Failure;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class RoundTripCheckTest {
    private record Doubled(int value) {
        Doubled {
            value *= 2;
        }
    }

    private record Tidy(String name, List<byte[]> chunks, Set<Integer> tags, int[] counts) {
        Tidy {
            name = name.trim().toLowerCase(Locale.ROOT);
            chunks = chunks.stream().map(byte[]::clone).toList();
            tags = new TreeSet<>(tags);
            counts = counts.clone();
        }
    }

    private record Link(Object next) {}

    static final class Forgetful implements Serializable {
        transient int value = 1;

        @Override
        public boolean equals(Object other) {
            return other instanceof Forgetful that && value == that.value;
        }

        @Override
        public int hashCode() {
            return value;
        }
    }

    static final class Box implements Serializable {
        Object content;
    }

    @Test
    void aConstructorThatChangesItsArgumentsIsRefusedAtTheFirstValue() {
        assertThatThrownBy(() -> value(coder(), List.of(new Doubled(1))))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("Doubled changes its component value", "static factory");
    }

    @Test
    void anInnocentFirstValueHidesNothing() {
        for (Coder coder : List.of(coldCoder(Doubled.class), hotCoder(Doubled.class))) {
            assertThat(roundTrip(coder, new Doubled(0)).value()).isZero();
            assertThatThrownBy(() -> roundTrip(coder, new Doubled(1))).hasMessageContaining("changes its component");
        }
    }

    @Test
    void aConstructorMayNormalizeAndCopy() {
        Tidy tidy = new Tidy(" Ada ", List.of(new byte[] {1}), Set.of(2, 1), new int[] {3});
        for (Coder coder : List.of(coldCoder(Tidy.class), hotCoder(Tidy.class))) {
            assertThat(Model.exact(roundTrip(coder, tidy))).isEqualTo(Model.exact(tidy));
        }
    }

    @Test
    void aFieldThatJavaSerializationDropsIsNoticed() {
        assertThatThrownBy(() -> value(coder(), new Forgetful()))
                .hasMessageContainingAll("comes back changed", "transient");
    }

    @Test
    void whatCannotBeEncodedIsNamedWithItsPath() {
        Box box = new Box();
        box.content = Map.of("k", Optional.of(new Link(Thread.currentThread())));
        assertThatThrownBy(() -> value(coder(), Pair.of(1, box)))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("Pair.second.content[0].value.next", "java.lang.Thread", "register a Codec");
    }

    @Test
    void valuesNestUpToTheLimitAndNoFurther() {
        for (Coder coder : List.of(coldCoder(Link.class), hotCoder(Link.class))) {
            Object deepest = chain(Nesting.MOST_DEPTH);
            assertThat(key(coder, roundTrip(coder, deepest))).isEqualTo(key(coder, coder.copy(deepest)));
            assertThatThrownBy(() -> value(coder, new Link(deepest))).hasMessageContaining("the limit is 10000");
            assertThat(roundTrip(coder, new Link(1))).isEqualTo(new Link(1));
        }
    }

    private static Object chain(int levels) {
        Object chain = new int[0];
        for (int i = 1; i < levels; i++) {
            chain = new Link(chain);
        }
        return chain;
    }

    @Test
    void aCycleIsAnError() {
        Coder coder = coder();
        List<Object> list = new ArrayList<>(Collections.nCopies(100_000, 0.5));
        Link link = new Link(list);
        list.add(link);
        Box box = new Box();
        box.content = link;
        List<Runnable> uses = List.of(
                () -> value(coder, list), () -> key(coder, list), () -> coder.copy(list), () -> value(coder, box));
        for (Runnable use : uses) {
            assertThatThrownBy(use::run).isInstanceOf(Failure.class).hasMessageContaining("contains itself");
        }
        assertThat(coder.heapBytes(list)).isBetween(400_000L, 4_000_000L);
    }

    @Test
    void aChainTooLongForJavaSerializationIsAnError() {
        Box head = new Box();
        for (int i = 0; i < 1_000_000; i++) {
            Box next = new Box();
            next.content = head;
            head = next;
        }
        Box chain = head;
        assertThatThrownBy(() -> value(coder(), chain))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("nested too deeply");
    }
}
