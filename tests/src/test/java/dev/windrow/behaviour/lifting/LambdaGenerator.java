package dev.windrow.behaviour.lifting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Fn;
import dev.windrow.Pred;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Writes random lambdas over {@link Specimen} from a grammar, and compiles them in one batch. */
public final class LambdaGenerator {
    /** The functions of one job. Those that have an effect add to {@code effects}. */
    public record Functions(
            Pred<Specimen> test, Fn<Specimen, Object> value, Fn<Specimen, Long> number, AtomicLong effects) {}

    record Case(String source, Functions functions) {}

    /** By type, the leaves and then the other forms. {@code #X} stands for an expression of type X. */
    private static final Map<String, List<String>> GRAMMAR = Map.of(
            "I",
                    List.of(
                            "r.i();r.i();r.h();r.place().zone();0;1;3;-1;31;Integer.MAX_VALUE;limit;r.suit().rank()",
                            "#I + #I;#I - #I;#I * #I;#I / #I;#I % 3;-#I;#I << #I;#I >>> #I;#I & #I;#I ^ #I;(int) #L;(int) #D;(byte) #I;(char) #I;"
                                    + "#S.length();#S.compareTo(#S);#S.charAt(0);#S.indexOf(#S);#M.scale();#M.signum();#T.getYear();"
                                    + "#T.getMonthValue();#T.getDayOfWeek().getValue();Math.abs(#I);Math.addExact(#I, #I);Math.floorMod(#I, 7);"
                                    + "Double.compare(#D, #D);#B ? #I : #I;#B ? 1 : 0;clamp(#I, #I);positive(#I, r);weights[#I];"
                                    + "(int) CODES.getOrDefault(#S, (int) #I);(int) CODES.get(#S);(int) r.note().map(String::length).orElse((int) #I);triangle(#I);"
                                    + "switch (#I) { case 0, 1 -> #I§ case 7 -> #I§ default -> #I§ };"
                                    + "switch (#S) { case \"Aa\" -> #I§ case \"BB\", \"ab\" -> 1§ case \"\" -> 0§ default -> #I§ }"),
            "L",
                    List.of(
                            "r.l();r.l();r.id();r.twice();(long) r.boxed();0L;2L;5L;1500L;Long.MAX_VALUE;big",
                            "#L + #L;#L - #I;#L * #L;#L / #L;#L % 10;#L >> #I;#L | #L;(long) #D;(long) #I;Math.max(#L, #L);Math.round(#D);"
                                    + "Math.multiplyExact(#L, #L);#T.toEpochDay();ChronoUnit.DAYS.between(#T, #T);#M.longValue();#B ? #L : #L;"
                                    + "r.boxed() == null ? #L : r.boxed();first(#L, #I);steps(#L, #B, #B);(long) Pair.of(#L, #S).first();"
                                    + "(long) Objects.requireNonNullElse(r.boxed(), #L);count(effects, #L);"
                                    + "switch (r.suit()) { case CLUBS -> #L§ case HEARTS -> #L§ case SPADES -> 1L§ }"),
            "D",
                    List.of(
                            "r.d();r.d();(double) r.f();0.0;-0.0;0.1;1.0;Double.NaN",
                            "#D + #D;#D - #D;#D * #D;#D / #D;#D % #D;-#D;(double) #L;#D * #I;(double) (r.f() * (float) #D);(double) (float) #L;"
                                    + "Math.min(#D, #D);Math.max(#D, #D);Math.abs(#D);Math.floor(#D);Math.sqrt(#D);#M.doubleValue();#B ? #D : #D"),
            "S",
                    List.of(
                            "r.s();r.s();r.t();r.place().town();\"ab\";\"\";\"a\\uE000\";\"\\uD83D\";\"\\uFFFD\";word",
                            "#S + #I;#S + #S;\"\" + #D + #B;#S + #M;#S.substring(1);#S.substring(0, 1);#S.toUpperCase();#S.toLowerCase(Locale.ROOT);#S.trim();"
                                    + "String.valueOf(#L);r.suit().name();#T.toString();r.note().orElse(#S);r.note().get();#B ? #S : #S;#B ? #S : null;"
                                    + "r.note().filter(n§§ -> n§§.length() > r.i()).orElse(#S);new Place(#S, #I).town();Objects.toString(#S, \"none\")"),
            "M",
                    List.of(
                            "r.m();r.m();BigDecimal.ONE;new BigDecimal(\"0.05\");new BigDecimal(\"2.5\");new BigDecimal(\"1E+3\");price",
                            "#M.add(#M);#M.subtract(#M);#M.multiply(#M);#M.negate();#M.abs();#M.max(#M);#M.min(#M);BigDecimal.valueOf(#L);"
                                    + "#M.setScale(1, RoundingMode.HALF_EVEN);#M.setScale(0, RoundingMode.HALF_UP);#M.divide(#M, 3, RoundingMode.HALF_UP);#M.stripTrailingZeros();#B ? #M : #M"),
            "T",
                    List.of(
                            "r.day();r.day();LocalDate.of(1995, 3, 25);LocalDate.EPOCH;START.plusDays(9)",
                            "#T.plusDays(#L);#T.minusMonths(#I);#T.withDayOfMonth(1);#B ? #T : #T"),
            "B",
                    List.of(
                            "r.b();r.s() == null;r.boxed() != null;r.place() != null;r.suit() == Suit.HEARTS;r.note().isPresent();r.id() < 700;"
                                    + "r.id() >= 1500;r.f() == 0.1;r.f() > 0.1;r.l() > 9007199254740992.0;r.d() == 0.0;!(r.d() < 1);seen.contains(r.boxed());"
                                    + "seen.contains(r.i());inner.test(r);flag;r.s() != null && r.s().compareTo(\"\\uFFFD\") > 0",
                            "#B && #B;#B && #B;#B || #B;#B || #B;#B && #B || #B && #B;!#B;#B ^ #B;#B & #B;#B == #B;#B ? #B : #B;#I < #I;#I == #I;#L >= #L;#L != #L;"
                                    + "#D < #D;#D <= #D;#D > #D;#D >= #D;#D == #D;#D != #D;Double.isNaN(#D);#S.equals(#S);Objects.equals(#S, #S);#S.startsWith(#S);"
                                    + "#S.endsWith(#S);#S.contains(#S);#S.isEmpty();#S.compareTo(#S) < 0;#M.compareTo(#M) >= 0;#M.compareTo(#M) == 0;#M.equals(#M);"
                                    + "#T.isBefore(#T);!#T.isAfter(#T);#T.equals(#T);WORDS.contains(#S);Arrays.asList(\"ab\", \"\").contains(#S);seen.contains(#L);"
                                    + "new Place(#S, #I).equals(r.place());Double.valueOf(#D).equals(#D);Pair.of(#I, #S).equals(Pair.of(#I, #S))"),
            "O",
                    List.of(
                            "r.place();r.suit();r.boxed();r.note();r.f();r.h();r",
                            "#I;#L;#D;#S;#S;#M;#M;#T;#B;Pair.of(#O, #O);new Place(#S, #I);#B ? (Object) #O : (Object) #O"));

    private static final String PRELUDE = """
            import dev.windrow.*;
            import dev.windrow.behaviour.lifting.*;
            import dev.windrow.behaviour.lifting.Specimen.*;
            import java.math.*;
            import java.time.*;
            import java.time.temporal.ChronoUnit;
            import java.util.*;
            import java.util.concurrent.atomic.AtomicLong;

            class Helpers {
                static final Set<String> WORDS = Set.of("ab", "BB", "");
                static final Map<String, Integer> CODES = Map.of("ab", 1, "abc", 2, "Aa", 0);
                static final LocalDate START = LocalDate.parse("1995-03-15");
                static int clamp(int x, int most) { if (x > most) { return most; } return x < 0 ? 0 : x; }
                static int positive(int x, Specimen r) { if (x < 0) { throw new IllegalStateException("!" + x + r.t()); } return x; }
                static long first(long used, int unused) { return used; }
                static long steps(long x, boolean a, boolean b) { long y = 1; if (a) { x++; if (b) { y = 7 / x; } } else if (b) { return y; } else { y += x; } return x + y; }
                static int triangle(int n) { int sum = 0; for (int k = 0; k < (n & 7); k++) { sum += k; } return sum; }
                static long count(AtomicLong effects, long x) { effects.incrementAndGet(); return x; }
            }
            """;
    private static final String CASE = """
            class Case%d extends Helpers {
                public static LambdaGenerator.Functions make(int limit, long big, String word, boolean flag) {
                    BigDecimal price = new BigDecimal("2.50");
                    int[] weights = {4, 0, -2, 9};
                    Set<Long> seen = new HashSet<>(Arrays.asList(1L, 2L, null));
                    Pred<Specimen> inner = x -> x.i() < limit;
                    AtomicLong effects = new AtomicLong();
                    return new LambdaGenerator.Functions(%s, effects);
                }
            }
            """;
    private static final Pattern HOLE = Pattern.compile("#([A-Z])");

    private final Random random;
    private int variables;

    private LambdaGenerator(long seed) {
        random = new Random(seed);
    }

    static List<Case> compile(long seed, int count, Path directory) throws IOException, ReflectiveOperationException {
        LambdaGenerator generator = new LambdaGenerator(seed);
        List<String> sources = new ArrayList<>();
        StringBuilder file = new StringBuilder(PRELUDE);
        for (int i = 0; i < count; i++) {
            sources.add(generator.lambda("B") + ",\n" + generator.lambda("O") + ",\n" + generator.lambda("L"));
            file.append(CASE.formatted(i, sources.get(i)));
        }
        Path source = Files.writeString(directory.resolve("Cases.java"), file);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        errors,
                        errors,
                        "-proc:none",
                        "-nowarn",
                        "-cp",
                        System.getProperty("java.class.path"),
                        seed % 2 == 0 ? "-XDstringConcat=inline" : "-g",
                        source.toString());
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
        ClassLoader loader = new URLClassLoader(new URL[] {directory.toUri().toURL()}, Specimen.class.getClassLoader());
        List<Case> cases = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            var make =
                    loader.loadClass("Case" + i).getMethod("make", int.class, long.class, String.class, boolean.class);
            make.setAccessible(true);
            cases.add(new Case(sources.get(i), (Functions) make.invoke(null, 3, Long.MIN_VALUE, "abc", i % 2 == 0)));
        }
        return cases;
    }

    private String lambda(String type) {
        String result = expression(type, 1 + random.nextInt(3));
        return switch (random.nextInt(12)) {
            case 0 -> "r -> { int unused = " + expression("I", 1) + "; return " + result + "; }";
            case 1 ->
                "r -> { if (" + expression("B", 1) + ") { return " + expression(type, 1) + "; } return " + result
                        + "; }";
            default -> "r -> " + result;
        };
    }

    private String expression(String type, int depth) {
        String[] forms = GRAMMAR.get(type)
                .get(depth == 0 || random.nextInt(6) == 0 ? 0 : 1)
                .split(";", -1);
        // A form's own semicolons are written as §, and §§ makes a variable's name unique.
        String form = forms[random.nextInt(forms.length)]
                .replace("§§", "" + variables++)
                .replace('§', ';');
        int below = type.equals("O") && form.length() == 2 ? depth : depth - 1;
        return "(" + HOLE.matcher(form).replaceAll(hole -> Matcher.quoteReplacement(expression(hole.group(1), below)))
                + ")";
    }
}
