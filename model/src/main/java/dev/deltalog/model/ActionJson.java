package dev.deltalog.model;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.deltalog.model.internal.json.JsonOutput;
import dev.deltalog.model.internal.json.JsonStrings;
import dev.deltalog.model.internal.json.SingleActionJson;
import java.io.IOException;
import java.io.OutputStream;

/** Actions to and from the JSON of the log, without loss. For a whole file, see {@link ActionReader}. */
public final class ActionJson {
    private ActionJson() {}

    /**
     * Parses one line of a commit, such as <code>{"add": ...}</code>.
     *
     * @throws DeltaLogException naming the field, if the text is not exactly one valid action
     */
    public static SingleAction read(String json) {
        return SingleActionJson.CODEC.parse(json, "action JSON");
    }

    /** Writes one line of a commit, without a line break. */
    public static String write(SingleAction line) {
        return SingleActionJson.CODEC.format(line);
    }

    /** Writes an action in its envelope, as one line of a commit without a line break. */
    public static String write(Action action) {
        return write(action.wrap());
    }

    /**
     * Writes the lines of a commit as UTF-8, each with its line break. The stream is flushed and stays open.
     *
     * @throws IOException if the stream does
     */
    public static void writeLines(Iterable<SingleAction> lines, OutputStream out) throws IOException {
        try (JsonGenerator generator = JsonStrings.FACTORY.createGenerator(out)) {
            generator.setRootValueSeparator(null);
            JsonOutput json = new JsonOutput(generator);
            for (SingleAction line : lines) {
                SingleActionJson.CODEC.write(json, line);
                generator.writeRaw('\n');
            }
        }
    }
}
