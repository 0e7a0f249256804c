package dev.windrow.internal.kernel;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kernels that choose which rows another is evaluated for, and those about null. */
final class Logic {
    private Logic() {}

    static final class Both extends Kernel.Narrowing {
        private final Kernel[] terms;

        Both(List<Kernel> terms) {
            this.terms = terms.toArray(new Kernel[0]);
        }

        @Override
        void narrow(Selection selection) {
            for (int i = 0; i < terms.length && selection.count > 0; i++) {
                Kernel term = terms[i];
                NoInline.run(() -> term.narrow(selection));
            }
        }
    }

    static final class Any extends Kernel.Narrowing {
        private final Kernel first;
        private final Kernel second;
        private final Selection failing = new Selection();
        private final Selection tried = new Selection();

        Any(Kernel first, Kernel second) {
            this.first = first;
            this.second = second;
        }

        @Override
        void narrow(Selection selection) {
            first.narrow(tried.copyOf(selection));
            failing.copyOf(selection).remove(tried);
            if (failing.count > 0) {
                second.narrow(tried.copyOf(failing));
                failing.remove(tried);
                selection.remove(failing);
            }
        }
    }

    static final class Not extends Kernel.Narrowing {
        private final Kernel test;
        private final Selection tried = new Selection();

        Not(Kernel test) {
            this.test = test;
        }

        @Override
        void narrow(Selection selection) {
            test.narrow(tried.copyOf(selection));
            selection.remove(tried);
        }
    }

    static final class NullTest extends Kernel.Narrowing {
        private final Kernel value;
        private final boolean wanted;

        NullTest(Kernel value, boolean wantsNull) {
            this.value = value;
            this.wanted = wantsNull;
        }

        @Override
        void narrow(Selection selection) {
            boolean[] nulls = value.computed(selection).nulls;
            if (nulls == null) {
                selection.count = wanted ? 0 : selection.count;
                return;
            }
            int[] rows = selection.rows;
            int flip = wanted ? 0 : 1;
            int kept = 0;
            for (int i = 0, n = selection.count; i < n; i++) {
                int row = rows[i];
                rows[kept] = row;
                kept += (nulls[row] ? 1 : 0) ^ flip;
            }
            selection.count = kept;
        }
    }

    static final class Require extends Kernel.Narrowing {
        private final Kernel test;

        Require(Kernel test) {
            this.test = test;
        }

        @Override
        void narrow(Selection selection) {
            check(selection);
        }

        @Override
        void check(Selection selection) {
            if (test instanceof NullTest present && !present.wanted) {
                Vectors.requirePresent(present.value.computed(selection), selection);
                return;
            }
            // It may narrow the caller's own rows, since the batch is given up if it does.
            int count = selection.count;
            test.narrow(selection);
            if (selection.count != count) {
                throw Replay.INSTANCE;
            }
        }
    }

    static final class Guarded extends Kernel {
        private final Kernel guard;
        private final Kernel value;

        Guarded(Kernel guard, Kernel value) {
            this.guard = guard;
            this.value = value;
        }

        @Override
        JavaVector compute(Selection selection) {
            guard.check(selection);
            return value.computed(selection);
        }

        @Override
        void narrow(Selection selection) {
            guard.check(selection);
            value.narrow(selection);
        }

        @Override
        void check(Selection selection) {
            guard.check(selection);
            value.check(selection);
        }
    }

    static final class Branches extends Kernel {
        private final Kernel test;
        private final Kernel then;
        private final Kernel otherwise;
        private final Selection taken = new Selection();
        private final Selection rest = new Selection();
        private final JavaVector out;
        private final @Nullable MergedTexts texts;

        Branches(Kernel test, Kernel then, Kernel otherwise, Class<?> type) {
            this.test = test;
            this.then = then;
            this.otherwise = otherwise;
            this.texts = type == String.class ? new MergedTexts() : null;
            this.out = new JavaVector(type);
        }

        private void split(Selection selection) {
            NoInline.run(() -> test.narrow(taken.copyOf(selection)));
            rest.copyOf(selection).remove(taken);
        }

        @Override
        JavaVector compute(Selection selection) {
            split(selection);
            JavaVector merged = texts == null ? null : texts.merge(then, taken, otherwise, rest, selection);
            if (merged != null) {
                return merged;
            }
            Selection firstRows = taken.count > 0 ? taken : rest;
            JavaVector first = (taken.count > 0 ? then : otherwise).words(firstRows);
            Vectors.startLike(first, selection.size, out);
            Vectors.merge(first, firstRows, null, out);
            if (taken.count > 0 && rest.count > 0) {
                Vectors.merge(otherwise.words(rest), rest, null, out);
            }
            return out;
        }

        @Override
        void check(Selection selection) {
            split(selection);
            if (taken.count > 0) {
                then.check(taken);
            }
            if (rest.count > 0) {
                otherwise.check(rest);
            }
        }
    }
}
