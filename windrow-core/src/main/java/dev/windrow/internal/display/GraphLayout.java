package dev.windrow.internal.display;

import dev.windrow.RunReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Places a plan's stages in rows, each below those that it reads. An edge that passes a row gets a lane in it, which
 * all edges from the same stage share, so none runs behind a box.
 */
final class GraphLayout {
    static final int BOX_WIDTH = 400;

    private static final int GAP = 20;
    private static final int ROW_GAP = 40;

    /** A stage's box, or a lane for its rows. */
    static final class Place {
        final int stage;
        final boolean isBox;
        final List<Place> sources = new ArrayList<>();
        int centre;
        int top;
        int bottom;

        /** Of the row, which is where edges may begin to bend. */
        int rowBottom;

        private Place(int stage, boolean isBox) {
            this.stage = stage;
            this.isBox = isBox;
        }

        private int width() {
            return isBox ? BOX_WIDTH : 0;
        }

        /** Below the middle of its sources, and else to the right of the others. */
        private double wantedCentre() {
            return sources.stream().mapToInt(source -> source.centre).average().orElse(Double.MAX_VALUE);
        }
    }

    final List<Place> places = new ArrayList<>();
    int width;
    int height;

    /** The stages come after their inputs. {@code heights} has those of their boxes, by number. */
    GraphLayout(List<RunReport.Stage> stages, Map<Integer, Integer> heights) {
        Map<Integer, Integer> rowOf = rowsOf(stages);
        Map<Integer, List<Place>> rows = new TreeMap<>();
        Map<Integer, List<Place>> trails = new HashMap<>();
        for (RunReport.Stage stage : stages) {
            int row = Objects.requireNonNull(rowOf.get(stage.number()));
            Place box = new Place(stage.number(), true);
            for (int input : stage.inputs()) {
                List<Place> trail = Objects.requireNonNull(trails.get(input));
                int firstRow = Objects.requireNonNull(rowOf.get(input));
                while (firstRow + trail.size() < row) {
                    Place lane = new Place(input, false);
                    lane.sources.add(trail.get(trail.size() - 1));
                    rows.computeIfAbsent(firstRow + trail.size(), unused -> new ArrayList<>())
                            .add(lane);
                    trail.add(lane);
                }
                box.sources.add(trail.get(row - firstRow - 1));
            }
            rows.computeIfAbsent(row, unused -> new ArrayList<>()).add(box);
            trails.put(stage.number(), new ArrayList<>(List.of(box)));
        }
        rows.values().forEach(row -> place(row, heights));
    }

    /** Each stage is as low as its readers allow, so that an input stands just above its first use. */
    private static Map<Integer, Integer> rowsOf(List<RunReport.Stage> stages) {
        Map<Integer, Integer> rows = new HashMap<>();
        for (int i = stages.size() - 1; i >= 0; i--) {
            int row = rows.computeIfAbsent(stages.get(i).number(), unused -> 0);
            stages.get(i).inputs().forEach(input -> rows.merge(input, row - 1, Math::min));
        }
        return rows;
    }

    private void place(List<Place> row, Map<Integer, Integer> heights) {
        row.sort(Comparator.comparingDouble(Place::wantedCentre));
        int top = height == 0 ? 1 : height + ROW_GAP;
        int left = 1;
        for (Place place : row) {
            place.centre = left + place.width() / 2;
            left += place.width() + GAP;
            place.top = top;
            place.bottom = top + (place.isBox ? Objects.requireNonNull(heights.get(place.stage)) : 0);
            height = Math.max(height, place.bottom + 1);
        }
        row.forEach(place -> place.rowBottom = height);
        width = Math.max(width, left - GAP + 1);
        places.addAll(row);
    }
}
