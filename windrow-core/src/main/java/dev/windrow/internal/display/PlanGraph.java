package dev.windrow.internal.display;

import dev.windrow.RunReport;
import dev.windrow.internal.base.Display;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Draws a plan in SVG: a box of steps for each stage, and an arrow from each stage to those that read its rows. */
final class PlanGraph {
    /** What fits a box in the page's fixed-width font. */
    private static final int LINE_LENGTH = 52;

    private static final int LINE_HEIGHT = 16;
    private static final int HEADING_HEIGHT = 28;
    private static final int PADDING = 10;

    /** A longer stage loses its middle here, and is listed whole in the timeline. */
    private static final int MOST_STEPS = 24;

    private record Line(String text, boolean ending) {}

    private PlanGraph() {}

    static void draw(List<RunReport.Stage> stages, String id, Html html) {
        Map<Integer, Integer> heights = new HashMap<>();
        Map<Integer, RunReport.Stage> byNumber = new HashMap<>();
        for (RunReport.Stage stage : stages) {
            byNumber.put(stage.number(), stage);
            heights.put(stage.number(), HEADING_HEIGHT + lines(stage).size() * LINE_HEIGHT + PADDING);
        }
        GraphLayout layout = new GraphLayout(stages, heights);
        html.add("<svg width=\"%d\" height=\"%d\" aria-label=\"The plan\">", layout.width, layout.height);
        for (GraphLayout.Place place : layout.places) {
            place.sources.forEach(source -> edge(source, place, html));
            if (place.isBox) {
                box(Objects.requireNonNull(byNumber.get(place.stage)), place, id, html);
            }
        }
        html.add("</svg>");
    }

    private static void edge(GraphLayout.Place from, GraphLayout.Place to, Html html) {
        int end = to.isBox ? to.top - 7 : to.top;
        int middle = (from.rowBottom + end) / 2;
        html.add(
                "<path class=\"edge\" d=\"M%d %dV%dC%d %d %d %d %d %d\"/>",
                from.centre, from.bottom, from.rowBottom, from.centre, middle, to.centre, middle, to.centre, end);
    }

    private static void box(RunReport.Stage stage, GraphLayout.Place place, String id, Html html) {
        int width = GraphLayout.BOX_WIDTH;
        html.add("<g transform=\"translate(%d %d)\">", place.centre - width / 2, place.top);
        if (!place.sources.isEmpty()) {
            html.add("<path class=\"arrow\" d=\"M%d 0l-5 -8h10z\"/>", width / 2);
        }
        html.add(
                "<rect class=\"%s\" width=\"%d\" height=\"%d\" rx=\"6\"/>",
                stage.failed() ? "failed" : "ended", width, place.bottom - place.top);
        html.add(
                "<a href=\"#%s-%d\"><text class=\"name\" x=\"%d\" y=\"19\">Stage %d</text></a>",
                id, stage.number(), PADDING, stage.number());
        html.add(
                "<text class=\"figures\" x=\"%d\" y=\"19\">%s · %s</text>",
                width - PADDING, Display.time(stage.time()), outcome(stage));
        int baseline = HEADING_HEIGHT - 3;
        for (Line line : lines(stage)) {
            baseline += LINE_HEIGHT;
            String kind = line.ending() && stage.shuffles() ? "step shuffle" : "step";
            html.add("<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>", kind, PADDING, baseline, line.text());
        }
        html.add("</g>");
    }

    private static String outcome(RunReport.Stage stage) {
        return stage.failed()
                ? "failed"
                : Display.roughly((double) stage.rowsIn()) + " rows in · " + Display.roughly((double) stage.rowsOut())
                        + " out";
    }

    private static List<Line> lines(RunReport.Stage stage) {
        List<String> steps = new ArrayList<>(stage.steps());
        if (steps.size() > MOST_STEPS + 1) {
            String gap = "... " + Display.count(steps.size() - MOST_STEPS) + " more, listed in the timeline";
            steps.subList(MOST_STEPS / 2, steps.size() - MOST_STEPS / 2).clear();
            steps.add(MOST_STEPS / 2, gap);
        }
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            for (String text : wrap(Display.harmless(steps.get(i)))) {
                lines.add(new Line(text, i == steps.size() - 1));
            }
        }
        return lines;
    }

    /** Breaks at spaces where it can, and indents what follows a break. */
    private static List<String> wrap(String step) {
        String text = step.stripLeading();
        String indent = " ".repeat(Math.min(step.length() - text.length(), LINE_LENGTH / 4));
        List<String> lines = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            String lead = start == 0 ? indent : indent + "   ";
            int end = start;
            int afterSpace = start;
            for (int used = lead.length(); end < text.length() && used < LINE_LENGTH; ) {
                int character = text.codePointAt(end);
                used += RowTable.width(character);
                end += Character.charCount(character);
                afterSpace = character == ' ' ? end : afterSpace;
            }
            end = end < text.length() && afterSpace > start ? afterSpace : end;
            lines.add(lead + text.substring(start, end));
            start = end;
        }
        return lines;
    }
}
