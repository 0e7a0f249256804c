package dev.windrow.internal.json;

import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.format.text.LineRange;
import dev.windrow.internal.format.text.Words;
import dev.windrow.internal.json.JsonLayout.InDocument;
import dev.windrow.internal.json.JsonLayout.Part;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Cuts documents after their rows. Workers count the brackets of each range, both as if it began in a string and as if it
 * did not, and the driver chains the counts. Nothing is cut from the first comment on.
 */
final class DocumentSplitter {
    private DocumentSplitter() {}

    static List<List<Part>> cut(List<LargeFile> files, JobScope job) {
        List<SurveyRange> calls = new ArrayList<>();
        for (LargeFile file : files) {
            for (int i = 0; i < file.ranges(); i++) {
                calls.add(new SurveyRange(file, i));
            }
        }
        Iterator<Survey> surveys = job.runAll("find JSON row ends", calls).iterator();
        List<List<Part>> all = new ArrayList<>();
        for (LargeFile file : files) {
            List<Part> parts = new ArrayList<>();
            long size = file.offset(file.ranges());
            Part rest = new Part(0, size, new InDocument(false));
            Depths sum = new Depths();
            int quoted = 0;
            for (int i = 0; i < file.ranges(); i++) {
                Survey survey = surveys.next();
                Depths found = survey.depths[quoted];
                sum.comments |= found.comments;
                long arrays = sum.arrays + found.arraysAtCut;
                boolean endsRow = found.cut > 0 && sum.objects + found.objectsAtCut == 0 && (arrays | 1) == 1;
                if (i > 0 && endsRow && !sum.comments && found.cut < size) {
                    parts.add(new Part(rest.start(), found.cut, rest.layout()));
                    rest = new Part(found.cut, size, new InDocument(arrays == 1));
                }
                sum.objects += found.objects;
                sum.arrays += found.arrays;
                quoted ^= survey.quotes;
            }
            parts.add(rest);
            all.add(parts);
        }
        return all;
    }

    /** How many more objects and arrays are open than at the start of a range. */
    private static final class Depths implements Serializable {
        private static final long serialVersionUID = 1L;

        long objects;
        long arrays;
        boolean comments;

        /** The offset after the first closing brace that leaves the fewest objects open, or 0. */
        long cut;

        long objectsAtCut = Long.MAX_VALUE;
        long arraysAtCut;

        void pass(byte next, long after) {
            objects += next == '{' ? 1 : next == '}' ? -1 : 0;
            arrays += next == '[' ? 1 : next == ']' ? -1 : 0;
            comments |= next == '/';
            if (next == '}' && objects < objectsAtCut) {
                cut = after;
                objectsAtCut = objects;
                arraysAtCut = arrays;
            }
        }
    }

    private static final class Survey implements LineRange.Blocks, Serializable {
        private static final long serialVersionUID = 1L;

        /** If the range starts outside a string, and inside. Each byte is outside for one of them. */
        final Depths[] depths = {new Depths(), new Depths()};

        /** The number of quotes, modulo two. */
        int quotes;

        private long position;

        /** The offset after the latest backslash that escapes. */
        private long escaped = -1;

        Survey(long start) {
            this.position = start;
        }

        @Override
        public void accept(byte[] bytes, int from, int to) {
            long base = position - from;
            int at = from;
            for (; at <= to - Long.BYTES; at += Long.BYTES) {
                long word = Bytes.getLong(bytes, at);
                long open = Words.matches(word, '"') & (escaped == base + at ? ~0xFFL : -1L);
                // This bit turns square brackets into braces, and a backslash into a bar.
                long marks = Words.matches(word | 0x2020202020202020L, '{', '}', '|', '/');
                for (; marks != 0; marks &= marks - 1) {
                    long mark = marks & -marks;
                    quotes ^= Long.bitCount(open & (mark - 1)) & 1;
                    int index = at + (Long.numberOfTrailingZeros(mark) >>> 3);
                    pass(bytes[index], base + index);
                    open &= escaped == base + index + 1 ? -mark & ~(mark << Byte.SIZE) : -mark;
                }
                quotes ^= Long.bitCount(open) & 1;
            }
            for (; at < to; at++) {
                pass(bytes[at], base + at);
            }
            position += to - from;
        }

        private void pass(byte next, long offset) {
            if (offset == escaped) {
                return;
            }
            if (next == '\\') {
                escaped = offset + 1;
            } else if (next == '"') {
                quotes ^= 1;
            } else {
                depths[quotes].pass(next, offset + 1);
            }
        }
    }

    private record SurveyRange(LargeFile file, int range)
            implements JobScope.Call<Survey>, LargeFile.Inspection<Survey> {
        @Override
        public Survey run(TaskScope task) {
            return file.inspect(task, this);
        }

        @Override
        public Survey of(InputFile input) throws IOException {
            long start = unescaped(input, file.offset(range));
            Survey survey = new Survey(start);
            LineRange.scan(input, start, unescaped(input, file.offset(range + 1)), survey);
            return survey;
        }

        /** The first offset from this one on that follows no backslash. */
        private static long unescaped(InputFile input, long offset) throws IOException {
            long moved = offset;
            if (offset > 0 && offset < input.size()) {
                try (InputStream in = input.open(offset - 1)) {
                    while (moved < input.size() && in.read() == '\\') {
                        moved++;
                    }
                }
            }
            return moved;
        }
    }
}
