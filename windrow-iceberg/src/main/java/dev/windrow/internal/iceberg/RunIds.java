package dev.windrow.internal.iceberg;

import dev.windrow.internal.iceberg.catalog.TableState;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.SnapshotUtil;

/** The ids of appends that were made. Each is in its snapshot's summary, and moves to a property when we expire that. */
final class RunIds {
    static final String KEY = "windrow.run-id";
    private static final String EXPIRED = "windrow.expired-run-ids";
    private static final int MOST_EXPIRED = 1000;

    private RunIds() {}

    static boolean isDone(TableState state, String id) {
        return Committer.has(SnapshotUtil.currentAncestors(state.table()), KEY, id)
                || expired(state.table()).contains(encode(id));
    }

    /** Notes the ids of the snapshots before a time. */
    static void remember(Table table, long beforeMillis) {
        List<String> known = expired(table);
        Set<String> ids = new java.util.LinkedHashSet<>();
        for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
            String id = snapshot.summary() == null ? null : snapshot.summary().get(KEY);
            if (id != null && snapshot.timestampMillis() < beforeMillis) {
                ids.add(encode(id));
            }
        }
        if (!known.containsAll(ids)) {
            ids.addAll(known);
            table.updateProperties()
                    .set(EXPIRED, ids.stream().limit(MOST_EXPIRED).collect(Collectors.joining(",")))
                    .commit();
        }
    }

    /** The latest first. */
    private static List<String> expired(Table table) {
        String ids = table.properties().get(EXPIRED);
        return ids == null ? List.of() : List.of(ids.split(",", -1));
    }

    private static String encode(String id) {
        return URLEncoder.encode(id, StandardCharsets.UTF_8);
    }
}
