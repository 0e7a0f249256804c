package dev.windrow.benchmarks.data;

public record Visit(long millis, String url) {
    public static Visit parse(String line) {
        int comma = line.indexOf(',');
        return new Visit(Long.parseLong(line, 0, comma, 10), line.substring(comma + 1));
    }
}
