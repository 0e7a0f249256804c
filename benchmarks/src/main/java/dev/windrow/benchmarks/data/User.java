package dev.windrow.benchmarks.data;

public record User(long id, String country) {
    public static User parse(String line) {
        int comma = line.indexOf(',');
        return new User(Long.parseLong(line, 0, comma, 10), line.substring(comma + 1));
    }
}
