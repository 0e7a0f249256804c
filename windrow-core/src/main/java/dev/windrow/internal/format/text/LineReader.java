package dev.windrow.internal.format.text;

import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.FormatReader;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.format.RowOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Reads lines.
 *
 * @param linesBefore the lines before the range, or {@link LineNumbers#UNCOUNTED}
 */
public record LineReader(long linesBefore) implements FormatReader<String> {

    public LineReader() {
        this(LineNumbers.UNCOUNTED);
    }

    @Override
    public void read(InputFile file, long start, long end, RowOutput<String> out) throws IOException {
        LineRange range = LineRange.of(file, start, end);
        if (range.isEmpty()) {
            return;
        }
        LinePump pump = ClassCopies.create(out.hot(), LinePump.class, LineLoop.class, out);
        LineNumbers numbers = new LineNumbers(file, range.start(), linesBefore);
        try (Lines lines = new Lines(file, range)) {
            try {
                for (String bad = pump.untilBad(lines); bad != null; bad = pump.untilBad(lines)) {
                    out.reject(numbers.place(lines.number()), String.valueOf(lines.problem()), bad);
                }
            } catch (Failure e) {
                throw e.needsPlace() ? e.reading(file.name() + ", " + numbers.place(lines.number())) : e;
            }
        }
    }

    @Override
    public List<List<Range<String>>> cut(List<LargeFile> files, JobScope job) {
        if (!files.get(0).diverts()) {
            return FormatReader.super.cut(files, job);
        }
        List<Count> counts = new ArrayList<>();
        for (LargeFile file : files) {
            for (int i = 0; i < file.ranges(); i++) {
                counts.add(new Count(file, i));
            }
        }
        Iterator<Long> counted = job.runAll("count lines", counts).iterator();
        List<List<Range<String>>> cut = new ArrayList<>();
        for (LargeFile file : files) {
            List<Range<String>> ranges = new ArrayList<>();
            long before = 0;
            for (int i = 0; i < file.ranges(); i++) {
                ranges.add(new Range<>(file.offset(i), file.offset(i + 1), new LineReader(before)));
                before += counted.next();
            }
            cut.add(ranges);
        }
        return cut;
    }

    private record Count(LargeFile file, int range) implements JobScope.Call<Long> {
        @Override
        public Long run(TaskScope task) {
            return file.inspect(task, input -> {
                LineRange lines = LineRange.of(input, file.offset(range), file.offset(range + 1));
                return lines.end() == LineRange.TO_THE_END ? 0 : LineCounter.count(input, lines.start(), lines.end());
            });
        }
    }
}
