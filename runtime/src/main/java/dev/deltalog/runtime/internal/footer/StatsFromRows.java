package dev.deltalog.runtime.internal.footer;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.StatsField;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.internal.protocol.TypeKind;
import dev.deltalog.runtime.internal.stats.TableColumn;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which files need statistics from their rows, and gives them those. It is immutable. */
public final class StatsFromRows {
    /** The evidence that an add's statistics came from its rows. Its value is a digest of the columns that were read. */
    private static final String TAG = "deltalog.statsFromRows";

    private final List<TableColumn> indexed;
    private final String digest;

    public StatsFromRows(FileDescriber describer) {
        this.indexed = describer.indexed;
        this.digest = UUID.nameUUIDFromBytes(indexed.stream()
                        .map(column -> String.join("\0", column.physicalPath()) + "\n")
                        .collect(Collectors.joining())
                        .getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    static boolean isTagged(AddFile file) {
        return tagOf(file) != null;
    }

    private static @Nullable String tagOf(AddFile file) {
        return file.getTags() == null ? null : file.getTags().get(TAG);
    }

    /** A bound that the rows did not give, such as a maximum of NaN, cannot exist. */
    public boolean isNeededBy(AddFile file) {
        JsonObject stats = StatsRevision.jsonOf(file);
        Optional<Long> rows = file.numPhysicalRecords();
        boolean wasRead = digest.equals(tagOf(file));
        return !rows.equals(Optional.of(0L))
                && indexed.stream().anyMatch(column -> {
                    Optional<Long> nulls = StatsRevision.find(
                                    stats, StatsRevision.pathOf(StatsField.NULL_COUNT, column))
                            .flatMap(JsonValue::asLong);
                    if (nulls.isEmpty()) {
                        return !wasRead || hasBounds(column);
                    }
                    return !wasRead
                            && hasBounds(column)
                            && !nulls.equals(rows)
                            && Stream.of(StatsField.MIN_VALUES, StatsField.MAX_VALUES)
                                    .anyMatch(field -> StatsRevision.find(stats, StatsRevision.pathOf(field, column))
                                            .isEmpty());
                });
    }

    private static boolean hasBounds(TableColumn column) {
        return TypeKind.of(column.type()) == TypeKind.SKIPPABLE && !column.isCollated();
    }

    /** What is logged of other columns stays. Fails if the engine counted other rows than the footer. */
    public AddFile applyTo(AddFile file, FileStatistics computed) {
        if (!computed.getNumRecords().equals(file.numPhysicalRecords())) {
            throw new DeltaLogException("The engine counted "
                    + computed.getNumRecords().orElse(0L) + " rows in " + file.decodedPath() + ", but its footer says "
                    + file.numPhysicalRecords().orElse(0L));
        }
        JsonObject exact = JsonObject.parse(computed.toJson());
        JsonObject stats = StatsRevision.jsonOf(file);
        for (TableColumn column : indexed) {
            for (StatsField field : StatsRevision.OF_COLUMNS) {
                List<String> path = StatsRevision.pathOf(field, column);
                Optional<JsonValue> value = StatsRevision.find(exact, path);
                // A logged bound that the rows do not confirm may be false, as a maximum that leaves out NaN is.
                if (field == StatsField.NULL_COUNT ? value.isPresent() : hasBounds(column)) {
                    stats = StatsRevision.edited(stats, path, value);
                }
            }
        }
        StringMap tags = file.getTags() == null ? StringMap.of() : file.getTags();
        return file.withStats(StatsRevision.textFor(file, stats)).withTags(tags.with(TAG, digest));
    }
}
