package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.model.UnknownFields;
import dev.deltalog.runtime.internal.parquet.format.LeafWriter;
import dev.deltalog.runtime.internal.parquet.format.RowBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A group in a file that is being written. Declaring fields builds the schema. They are optional, as Spark's are. */
public final class Group {
    private final Predicate<String> omitted;
    private final Map<String, ColumnType<?>> replaced;
    private final @Nullable Group parent;
    private final String prefix;
    /** The prefix as the model has it, without the groups that wrap a list's or a map's entries. */
    private final String modelPrefix;

    private final Set<String> droppedNames;
    private final RowBuffer row;
    private final List<LeafWriter> leavesOfFile;
    private final int definition;
    private final int repetition;
    private final List<Supplier<Type>> fields = new ArrayList<>();
    private final List<LeafWriter> leaves = new ArrayList<>();

    /**
     * The root of a file.
     *
     * @param omitted tells by its dotted path whether a field gets no column
     * @param replaced column types to use instead for the fields at these paths. Each must be for its field's Java type
     */
    public Group(Predicate<String> omitted, Map<String, ColumnType<?>> replaced) {
        this.omitted = omitted;
        this.replaced = replaced;
        this.parent = null;
        this.prefix = "";
        this.modelPrefix = "";
        this.droppedNames = new HashSet<>();
        this.row = new RowBuffer();
        this.leavesOfFile = leaves;
        this.definition = 0;
        this.repetition = 0;
    }

    private Group(Group parent, String name, Repetition kind, @Nullable LogicalTypeAnnotation annotation) {
        this.omitted = parent.omitted;
        this.replaced = parent.replaced;
        this.parent = parent;
        this.prefix = parent.prefix + name + ".";
        this.modelPrefix = kind == Repetition.REPEATED || parent.isRepeated()
                ? parent.modelPrefix
                : parent.modelPrefix + name + ".";
        this.droppedNames = parent.droppedNames;
        this.row = parent.row;
        this.leavesOfFile = parent.leavesOfFile;
        this.definition = parent.definition + 1;
        this.repetition = parent.repetition + (kind == Repetition.REPEATED ? 1 : 0);
        parent.fields.add(() -> type(name, kind, annotation));
    }

    @SuppressWarnings("unchecked") // See the constructor.
    public <T> Sink<T> add(String name, ColumnType<T> type) {
        if (omitted.test(prefix + name)) {
            return (value, level) -> {};
        }
        return ((ColumnType<T>) replaced.getOrDefault(prefix + name, type)).create(this, name);
    }

    public Group struct(String name) {
        return new Group(this, name, Repetition.OPTIONAL, null);
    }

    /** Declares a list, and returns the repeated group inside it. */
    Group list(String name) {
        Group list = new Group(this, name, Repetition.OPTIONAL, LogicalTypeAnnotation.listType());
        return new Group(list, "list", Repetition.REPEATED, null);
    }

    /** Declares a map, and returns the repeated group inside it. */
    Group map(String name) {
        Group map = new Group(this, name, Repetition.OPTIONAL, LogicalTypeAnnotation.mapType());
        return new Group(map, "key_value", Repetition.REPEATED, null);
    }

    public LeafWriter leaf(PrimitiveType type) {
        LeafWriter leaf =
                new LeafWriter(row, leavesOfFile.size(), definition + (type.isRepetition(Repetition.REQUIRED) ? 0 : 1));
        fields.add(() -> type);
        for (Group group = this; group != null; group = group.parent) {
            group.leaves.add(leaf);
        }
        return leaf;
    }

    int repetition() {
        return repetition;
    }

    private boolean isRepeated() {
        return parent != null && repetition > parent.repetition;
    }

    /** Notes the fields of this group's current value that have no column. */
    void markDropped(UnknownFields unknown) {
        unknown.names().forEach(field -> droppedNames.add(modelPrefix + field));
    }

    /** The dotted names of the unknown fields that were left out of the file. */
    public Set<String> droppedNames() {
        return droppedNames;
    }

    /** Records that this group is absent from a parent that is present. */
    public void writeNull(int repetitionLevel) {
        writeLevels(repetitionLevel, definition - 1);
    }

    /** If this repeated group's list or map is absent or empty, writes that and returns true. */
    boolean writeIfEmpty(int size, int repetitionLevel) {
        if (size <= 0) {
            writeLevels(repetitionLevel, definition - (size == EntryCounts.ABSENT ? 2 : 1));
        }
        return size <= 0;
    }

    private void writeLevels(int repetitionLevel, int definitionLevel) {
        // A row needs no entries for what it lacks at the top level, which is every action but one.
        for (int i = 0; definitionLevel > 0 && i < leaves.size(); i++) {
            leaves.get(i).writeAbsent(repetitionLevel, definitionLevel);
        }
    }

    /** Runs a writer that may give up, in which case what it wrote is taken back. */
    public boolean attempt(BooleanSupplier writer) {
        return row.attempt(writer);
    }

    /** Gives what has been written since the last call, as a row of the file. */
    public byte[] takeRow() {
        return row.take();
    }

    public MessageType schema() {
        return new MessageType("checkpoint", fieldTypes());
    }

    private GroupType type(String name, Repetition kind, @Nullable LogicalTypeAnnotation annotation) {
        return Types.buildGroup(kind)
                .as(annotation)
                .addFields(fieldTypes().toArray(new Type[0]))
                .named(name);
    }

    private List<Type> fieldTypes() {
        return fields.stream().map(Supplier::get).toList();
    }
}
