package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.text.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** The log in which a Spark stream lists the Parquet files that it has committed. Any others are from failed batches. */
final class SinkLog {
    static final String DIRECTORY = "_spark_metadata";

    /** A batch's number, and the suffix of one that also lists the files of all before it. */
    private static final Pattern BATCH = Pattern.compile("(\\d{1,18})(\\.compact)?");

    private SinkLog() {}

    /** Those of the files that the log lists. Fails if it lists one that is not among them. */
    static List<TreeEntry> committed(List<TreeEntry> files, TableContext table) {
        Set<String> listed = new HashSet<>();
        table.workers().map(batches(table), batch -> paths(batch, table)).forEach(listed::addAll);
        List<TreeEntry> committed = new ArrayList<>();
        for (TreeEntry file : files) {
            if (listed.remove(LogPaths.encode(file.path()))) {
                committed.add(file);
            }
        }
        if (!listed.isEmpty()) {
            throw new DeltaLogException(DIRECTORY + " lists " + Collections.min(listed) + ", which is not a file under "
                    + table.root() + ". Was the directory moved?");
        }
        return committed;
    }

    /** The batches from the newest back to a compacted one, or to the first. */
    private static List<StoredFile> batches(TableContext table) {
        Path directory = new Path(table.root(), DIRECTORY);
        TreeMap<Long, StoredFile> byNumber = new TreeMap<>();
        for (StoredFile file : table.storage().list(directory, "")) {
            Matcher name = BATCH.matcher(file.name());
            if (name.matches()) {
                byNumber.put(Long.valueOf(name.group(1)), file);
            }
        }
        List<StoredFile> batches = new ArrayList<>();
        for (long number = byNumber.isEmpty() ? -1 : byNumber.lastKey(); number >= 0; number--) {
            StoredFile batch = byNumber.get(number);
            if (batch == null) {
                throw new DeltaLogException(directory + " lacks batch " + number);
            }
            batches.add(batch);
            if (batch.name().endsWith(".compact")) {
                break;
            }
        }
        return batches;
    }

    /** Spelled as a Delta log would. */
    private static List<String> paths(StoredFile batch, TableContext table) {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(table.storage().open(batch), StandardCharsets.UTF_8))) {
            if (!"v1".equals(lines.readLine())) {
                throw new DeltaLogException(batch + " does not start with v1, as a batch of a Spark stream does");
            }
            List<String> paths = new ArrayList<>();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                paths.add(LogPaths.encode(table.root(), table.locate(pathIn(line, batch))));
            }
            return paths;
        } catch (IOException e) {
            throw IoFailures.cannot("read " + batch, e);
        }
    }

    private static String pathIn(String line, StoredFile batch) {
        try {
            return JsonObject.parse(line)
                    .get("path")
                    .flatMap(JsonValue::asString)
                    .orElseThrow();
        } catch (DeltaLogException | NoSuchElementException e) {
            throw new DeltaLogException(batch + " has a line that names no file: " + Texts.quote(line), e);
        }
    }
}
