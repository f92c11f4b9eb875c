package dev.deltalog.runtime.internal.parquet.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** A node in a file's schema: a group, or a leaf that has a column of values. */
public final class Field {
    private static final int MAX_DEPTH = 500;

    private final SchemaElement element;
    private final List<String> path;
    private final int definition;
    private final int repetition;
    private final int column;
    private final List<Field> children = new ArrayList<>();
    private final Map<String, Field> childrenByName = new HashMap<>();
    private final List<Field> leaves;

    /** Builds the tree from the footer's depth-first list. */
    static Field root(List<SchemaElement> schema) {
        Iterator<SchemaElement> elements = schema.iterator();
        ParquetFormatException.unless(elements.hasNext(), "the schema is empty");
        Field root = new Field(elements.next(), List.of(), 0, 0, elements, new ArrayList<>());
        ParquetFormatException.unless(!elements.hasNext(), "the schema has fields outside its root");
        return root;
    }

    private Field(
            SchemaElement element,
            List<String> path,
            int definition,
            int repetition,
            Iterator<SchemaElement> following,
            List<Field> columns) {
        ParquetFormatException.unless(
                path.size() <= MAX_DEPTH, "the schema is nested more than " + MAX_DEPTH + " deep");
        this.element = element;
        this.path = path;
        this.definition = definition;
        this.repetition = repetition;
        this.column = columns.size();
        if (isLeaf()) {
            columns.add(this);
        }
        for (int i = 0; i < element.getNum_children(); i++) {
            ParquetFormatException.unless(following.hasNext(), "the schema ends inside a group");
            SchemaElement child = following.next();
            List<String> childPath = new ArrayList<>(path);
            childPath.add(child.getName());
            FieldRepetitionType kind = child.getRepetition_type();
            children.add(new Field(
                    child,
                    childPath,
                    definition + (kind == FieldRepetitionType.REQUIRED ? 0 : 1),
                    repetition + (kind == FieldRepetitionType.REPEATED ? 1 : 0),
                    following,
                    columns));
        }
        children.forEach(child -> childrenByName.putIfAbsent(child.name(), child));
        this.leaves = List.copyOf(columns.subList(column, columns.size()));
    }

    public String name() {
        return element.getName();
    }

    public boolean isLeaf() {
        return element.isSetType() && element.getNum_children() == 0;
    }

    public boolean isRepeated() {
        return element.getRepetition_type() == FieldRepetitionType.REPEATED && !path.isEmpty();
    }

    /** The definition level from which this field is present. */
    public int definition() {
        return definition;
    }

    /** How many repeated fields enclose this one, counting itself. */
    public int repetition() {
        return repetition;
    }

    public List<Field> children() {
        return children;
    }

    public @Nullable Field child(String name) {
        return childrenByName.get(name);
    }

    /** The field that the names lead to from here. */
    public @Nullable Field descendant(List<String> names) {
        Field field = this;
        for (String name : names) {
            field = field == null ? null : field.child(name);
        }
        return field;
    }

    /** The leaves at or under this field, in file order. */
    public List<Field> leaves() {
        return leaves;
    }

    /** For a list or a map, the repeated field that holds its entries, whatever the writer called it. */
    public @Nullable Field entries() {
        if (isRepeated()) {
            return this;
        }
        return children.size() == 1 && children.get(0).isRepeated() ? children.get(0) : null;
    }

    /** For a list's repeated field: the element inside it, or in the older layouts the field itself. */
    public Field listElement() {
        return children.size() == 1 ? children.get(0) : this;
    }

    public SchemaElement element() {
        return element;
    }

    List<String> path() {
        return path;
    }

    /** A leaf's position among the columns of a row group. */
    int column() {
        return column;
    }

    ColumnDescriptor descriptor() {
        PrimitiveTypeName type = element.getType() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(element.getType().name());
        PrimitiveType primitive = new PrimitiveType(
                org.apache.parquet.schema.Type.Repetition.OPTIONAL, type, element.getType_length(), name());
        return new ColumnDescriptor(path.toArray(new String[0]), primitive, repetition, definition);
    }

    @Override
    public String toString() {
        return String.join(".", path);
    }
}
