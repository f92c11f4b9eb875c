package dev.deltalog.runtime.internal.footer;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.StatsField;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.stats.FileStats;
import dev.deltalog.runtime.internal.stats.ParsedStats;
import dev.deltalog.runtime.internal.stats.StatsReader;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Revises the logged statistics of one live file by its footer. It edits their JSON, so that whatever the footer says nothing
 * about stays as it was written.
 */
public final class StatsRevision {
    static final List<StatsField> OF_COLUMNS =
            List.of(StatsField.MIN_VALUES, StatsField.MAX_VALUES, StatsField.NULL_COUNT);
    private static final Pattern PLAIN_YEAR = Pattern.compile("(?!0000)\\d{4}-");

    /** The character that ends a maximum which was cut short. */
    private static final Pattern CUT_MARK = Pattern.compile("[\\x{7F}\\x{FFFD}\\x{10FFFF}]$");

    /** Statistics as they are spelled, and with their bounds parsed. */
    private record Stats(JsonObject json, ParsedStats parsed) {
        /** Readers ignore statistics that are no JSON object. */
        static Stats of(String text, List<TableColumn> leaves) {
            try {
                return new Stats(JsonObject.parse(text), new StatsReader(leaves).read(text));
            } catch (IOException | DeltaLogException e) {
                return of("{}", leaves);
            }
        }
    }

    private final FileDescriber describer;
    private final AddFile file;
    private final Footer footer;
    private final Map<List<String>, StoredColumn> stored;
    private final Stats logged;
    private final Stats proven;
    private JsonObject revised;
    private boolean takesBack;
    private boolean fillsIn;

    /** Fails if the file does not fit the table. */
    public StatsRevision(FileDescriber describer, AddFile file, Footer footer) {
        this.describer = describer;
        this.file = file;
        this.footer = footer;
        this.stored = describer.check.matchLive(footer);
        List<TableColumn> leaves = describer.leaves;
        this.logged = Stats.of(file.getStats().orElse("{}"), leaves);
        this.proven = Stats.of(describer.stats(leaves, stored, footer), leaves);
        this.revised = logged.json();
    }

    /**
     * The statistics to log, unless the logged ones are right.
     *
     * @param isFromRows whether the log shows that an engine computed the statistics from the rows. It is seldom asked
     */
    public Optional<String> revise(BooleanSupplier isFromRows) {
        List<TableColumn> leaves = describer.leaves;
        if (logged.parsed().numRecords() != footer.rowCount()) {
            revised = revised.with(StatsField.NUM_RECORDS.wireName(), JsonValue.of(footer.rowCount()));
            fillsIn = true;
        }
        Lazy<Boolean> mayBeCopied = new Lazy<>(() -> !StatsFromRows.isTagged(file)
                && footer.get("org.apache.spark.version").isEmpty()
                && IntStream.range(0, leaves.size()).noneMatch(this::departsFromFooter)
                && !isFromRows.getAsBoolean());
        Set<TableColumn> indexed = Set.copyOf(describer.indexed);
        for (int slot = 0; slot < leaves.size(); slot++) {
            for (StatsField field : OF_COLUMNS) {
                reviseValue(field, slot, indexed.contains(leaves.get(slot)), mayBeCopied);
            }
        }

        boolean hasVector = file.getDeletionVector().isPresent();
        // Tight statistics beside a vector leave out the deleted rows, so they rightly differ from the footer.
        if (revised.equals(logged.json()) || (hasVector && logged.parsed().tightBounds() && !fillsIn && !takesBack)) {
            return Optional.empty();
        }
        return Optional.of(textFor(file, revised));
    }

    /** Statistics of all the rows are wide beside a vector. */
    static String textFor(AddFile file, JsonObject stats) {
        return (file.getDeletionVector().isPresent()
                        ? stats.with(StatsField.TIGHT_BOUNDS.wireName(), JsonValue.of(false))
                        : stats)
                .toString();
    }

    static JsonObject jsonOf(AddFile file) {
        return Stats.of(file.getStats().orElse("{}"), List.of()).json();
    }

    static List<String> pathOf(StatsField field, TableColumn column) {
        return Stream.concat(Stream.of(field.wireName()), column.physicalPath().stream())
                .toList();
    }

    /** Whether a logged bound or null count goes, with none in its place. */
    public boolean takesBack() {
        return takesBack;
    }

    private void reviseValue(StatsField field, int slot, boolean isIndexed, Lazy<Boolean> mayBeCopied) {
        TableColumn column = describer.leaves.get(slot);
        List<String> path = pathOf(field, column);
        Optional<JsonValue> old = find(logged.json(), path);
        Optional<JsonValue> proof = find(proven.json(), path);
        if (proof.isPresent()) {
            if (old.isPresent() ? !agrees(field, slot) : isIndexed) {
                revised = edited(revised, path, proof);
                fillsIn |= old.isEmpty();
            }
        } else if (old.isPresent()) {
            boolean isFarTime = field != StatsField.NULL_COUNT
                    && TypedValues.isTime(column.type())
                    && old.get()
                            .asString()
                            .filter(text -> !PLAIN_YEAR.matcher(text).lookingAt())
                            .isPresent();
            if (isFarTime || (doubtedLeaf(column).isPresent() && mayBeCopied.get())) {
                revised = edited(revised, path, Optional.empty());
                takesBack = true;
            }
        }
    }

    /** Writers cut strings short in their own ways, so a string need only be a bound. */
    private boolean agrees(StatsField field, int slot) {
        if (field == StatsField.NULL_COUNT) {
            return logged.parsed().nullCount(slot) == proven.parsed().nullCount(slot);
        }
        Object old = bound(logged, field, slot);
        Object proof = bound(proven, field, slot);
        if (old == null || proof == null) {
            return false;
        }
        int order = TypedValues.compare(old, proof);
        return order == 0 || (old instanceof String && (order < 0) == (field == StatsField.MIN_VALUES));
    }

    /** Statistics that say something else than a doubted footer were not copied from it. */
    private boolean departsFromFooter(int slot) {
        TableColumn column = describer.leaves.get(slot);
        LeafStats claim = doubtedLeaf(column)
                .map(leaf -> LeafStats.claimed(footer, leaf.field(), column.type()))
                .orElse(LeafStats.UNKNOWN);
        long nulls = logged.parsed().nullCount(slot);
        if (claim.nulls() != null
                && nulls != FileStats.UNKNOWN
                && nulls != claim.nulls()
                && file.getDeletionVector().isEmpty()) {
            return true;
        }
        // A copy of these may have been rounded.
        return !TypedValues.isFloating(column.type())
                && !TypedValues.isTimestamp(column.type())
                && (departs(bound(logged, StatsField.MIN_VALUES, slot), claim.min())
                        || departs(bound(logged, StatsField.MAX_VALUES, slot), claim.max()));
    }

    private static boolean departs(@Nullable Object bound, @Nullable Object claim) {
        if (bound instanceof String text && claim instanceof String whole) {
            return !whole.startsWith(CUT_MARK.matcher(text).replaceFirst(""));
        }
        return bound != null && claim != null && TypedValues.compare(bound, claim) != 0;
    }

    private Optional<StoredColumn> doubtedLeaf(TableColumn column) {
        return Optional.ofNullable(stored.get(column.logicalPath()))
                .filter(found ->
                        found.shape() == StoredColumn.Shape.LEAF && LeafStats.isDoubted(footer, found.field()));
    }

    private @Nullable Object bound(Stats stats, StatsField field, int slot) {
        Object bound = field == StatsField.MIN_VALUES
                ? stats.parsed().min(slot)
                : stats.parsed().max(slot);
        return bound == null
                ? null
                : TypedValues.convert(bound, describer.leaves.get(slot).type());
    }

    static Optional<JsonValue> find(JsonObject json, List<String> path) {
        return path.size() == 1
                ? json.get(path.get(0)).filter(value -> value.kind() != JsonValue.Kind.NULL)
                : json.get(path.get(0))
                        .flatMap(JsonValue::asObject)
                        .flatMap(inner -> find(inner, path.subList(1, path.size())));
    }

    /** Sets or removes a member. An object that is left empty goes too. */
    static JsonObject edited(JsonObject json, List<String> path, Optional<JsonValue> value) {
        String name = path.get(0);
        Optional<JsonValue> member = path.size() == 1
                ? value
                : Optional.of(edited(
                                json.get(name).flatMap(JsonValue::asObject).orElse(JsonObject.empty()),
                                path.subList(1, path.size()),
                                value))
                        .filter(inner -> !inner.isEmpty())
                        .map(JsonValue::of);
        return member.map(present -> json.with(name, present)).orElseGet(() -> json.without(name));
    }
}
