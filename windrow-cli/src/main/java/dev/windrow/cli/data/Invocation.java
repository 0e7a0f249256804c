package dev.windrow.cli.data;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What follows a command's name. Picocli would take longer to start than {@code head} takes in all. */
record Invocation(List<String> paths, Map<String, String> own, Map<ReadOption, String> reading) {
    /** Takes the command's own flags that have a value, and those that have none. A repeated value is added after a comma. */
    static Invocation parse(String command, List<String> words, Set<String> valued, Set<String> bare) {
        Invocation parsed = new Invocation(new ArrayList<>(), new HashMap<>(), new EnumMap<>(ReadOption.class));
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (word.equals("--")) {
                rest.forEachRemaining(parsed.paths::add);
                continue;
            } else if (!word.startsWith("-")) {
                parsed.paths.add(word);
                continue;
            }
            String[] parts = word.split("=", 2);
            String flag = parts[0];
            ReadOption option = null;
            for (ReadOption each : ReadOption.values()) {
                option = each.flag().equals(flag) ? each : option;
            }
            boolean takesValue =
                    option == null ? valued.contains(flag) : !option.label().isEmpty();
            if (!takesValue && (parts.length > 1 || (option == null && !bare.contains(flag)))) {
                throw new IllegalArgumentException(command + " has no option '" + word + "'. See 'windrow --help'.");
            } else if (takesValue && parts.length == 1 && !rest.hasNext()) {
                throw new IllegalArgumentException(flag + " needs a value. See 'windrow --help'.");
            }
            String value = !takesValue ? "" : parts.length > 1 ? parts[1] : rest.next();
            if (option == null) {
                parsed.own.put(flag, parsed.own.containsKey(flag) ? parsed.own.get(flag) + "," + value : value);
            } else {
                parsed.reading.put(
                        option, parsed.reading.containsKey(option) ? parsed.reading.get(option) + "," + value : value);
            }
        }
        return parsed;
    }

    static int number(String flag, String value) {
        if (!value.matches("\\d{1,9}")) {
            throw new IllegalArgumentException(flag + " needs a whole number, from 0 up.");
        }
        return Integer.parseInt(value);
    }
}
