package dev.deltalog.benchmarks;

import java.util.List;

/** Draws the rows that have a peer as an SVG bar chart. A line marks the peer's speed. */
final class Chart {
    private static final int LABELS = 440;
    private static final int BARS = 380;
    private static final int MARGIN = 60;
    private static final int LINE = 22;

    private Chart() {}

    static String svg(List<Row> all) {
        List<Row> rows =
                all.stream().filter(row -> row.timesFaster().isPresent()).toList();
        // The scale is logarithmic from one half, so that a large ratio does not hide the small ones.
        double longest = rows.stream()
                .mapToDouble(row -> length(row.timesFaster().getAsDouble()))
                .reduce(length(2), Math::max);
        int height = (rows.size() + 2) * LINE;
        StringBuilder svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="%s" y="16" font-weight="bold">Times faster than the fastest peer (logarithmic; line at 1x)</text>
                """.formatted(LABELS + BARS + MARGIN, height, LABELS));
        int y = LINE;
        for (Row row : rows) {
            y += LINE;
            double ratio = row.timesFaster().getAsDouble();
            long width = Math.round(BARS * length(ratio) / longest);
            String title =
                    row.cells().get(0).replace("`", "").replace("&", "&amp;").replace("<", "&lt;");
            svg.append("""
                    <text x="%s" y="%s" text-anchor="end">%s</text>
                    <rect x="%s" y="%s" width="%s" height="16" fill="#4878a8"/><text x="%s" y="%s">%s</text>
                    """.formatted(
                            LABELS - 8, y, title, LABELS, y - 13, width, LABELS + width + 6, y, Row.times(ratio)));
        }
        long parity = LABELS + Math.round(BARS * length(1) / longest);
        return svg + "<path d=\"M%s %sV%s\" stroke=\"black\"/>\n</svg>\n".formatted(parity, LINE + 4, y + 8);
    }

    private static double length(double ratio) {
        return Math.max(0, Math.log(2 * ratio));
    }
}
