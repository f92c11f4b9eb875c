package dev.deltalog.runtime.internal.jobs.drift;

import dev.deltalog.model.AddFileSchema;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFileSchema;
import dev.deltalog.model.internal.json.ProtocolJson;
import dev.deltalog.model.internal.json.RecordShape;
import dev.deltalog.model.internal.json.RemoveFileJson;
import dev.deltalog.model.internal.json.SingleActionJson;
import dev.deltalog.runtime.Drift;
import dev.deltalog.runtime.DriftKind;
import dev.deltalog.runtime.internal.parquet.columns.UnknownColumn;
import dev.deltalog.runtime.internal.protocol.Feature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Counts the fields, actions and features that the model does not know, and infers their types. */
final class UnknownNameCounter {

    /** The specification defines these checkpoint columns as typed copies of known fields, so they are not drift. */
    private static final Set<String> PARSED_COPIES = Set.of("stats_parsed", "partitionValues_parsed");

    /** @param parent the dotted path of known fields that leads to the name, with a final dot */
    private record Place(String parent, Class<?> schema, String name) {}

    private static final class Sightings {
        private long count;
        private long firstVersion = Long.MAX_VALUE;

        private void add(long version, long times) {
            count += times;
            firstVersion = Math.min(firstVersion, version);
        }
    }

    private final RecordShape root = SingleActionJson.shape();
    private final Map<Place, Sightings> fields = new LinkedHashMap<>();
    private final Map<String, Sightings> features = new HashMap<>();

    // A schema can be nested in several places, and one accessor must fit them all.
    private final Map<Place, InferredType> types = new HashMap<>();
    private final Map<Class<?>, RecordShape> shapes = new HashMap<>();

    void addLine(long version, JsonObject line) {
        addObject(version, "", root, line);
        line.asMap().forEach((name, value) -> {
            if (!root.fields().contains(name)) {
                value.asArray().ifPresent(entries -> entries.forEach(entry -> addEntry(version, name, entry)));
            }
        });
        line.get("protocol")
                .flatMap(JsonValue::asObject)
                .ifPresent(protocol -> addProtocol(version, ProtocolJson.fromJson(protocol.toString())));
    }

    /** A known action inside an unknown array is declared with the model's schema, which may lack some of its fields. */
    private void addEntry(long version, String action, JsonValue entry) {
        entry.asObject()
                .filter(object -> object.asMap().size() == 1
                        && root.fields().containsAll(object.asMap().keySet()))
                .ifPresent(object -> addObject(version, action + ".", root, object));
    }

    void addProtocol(long version, Protocol protocol) {
        Set<String> unknown = new TreeSet<>(protocol.getReaderFeatures().orElse(List.of()));
        unknown.addAll(protocol.getWriterFeatures().orElse(List.of()));
        unknown.removeIf(name -> Feature.named(name).isPresent());
        if (protocol.getMinReaderVersion() > Feature.LISTING_READER) {
            unknown.add("reader version " + protocol.getMinReaderVersion());
        }
        if (protocol.getMinWriterVersion() > Feature.LISTING_WRITER) {
            unknown.add("writer version " + protocol.getMinWriterVersion());
        }
        unknown.forEach(name ->
                features.computeIfAbsent(name, unused -> new Sightings()).add(version, 1));
    }

    void addColumn(long version, UnknownColumn column) {
        // A writer's checkpoint schema has columns that the table never used.
        if (column.count() == 0 || PARSED_COPIES.contains(column.name())) {
            return;
        }
        RecordShape shape = root;
        StringBuilder parent = new StringBuilder();
        for (String step : column.parent()) {
            shape = shape.nested(step).orElseThrow();
            parent.append(step).append('.');
        }
        see(version, parent.toString(), shape, column.name(), column.count()).add(column);
    }

    private void addObject(long version, String parent, RecordShape shape, JsonObject object) {
        object.asMap().forEach((name, value) -> {
            if (shape.fields().contains(name)) {
                shape.forEachNested(name, value, (nested, inner) -> {
                    if (!nested.freeForm()) {
                        addObject(version, parent + name + ".", nested, inner);
                    }
                });
            } else if (!value.equals(JsonValue.NULL) && !PARSED_COPIES.contains(name)) {
                see(version, parent, shape, name, 1).add(value);
            }
        });
    }

    private InferredType see(long version, String parent, RecordShape shape, String name, long times) {
        shapes.putIfAbsent(shape.schema(), shape);
        fields.computeIfAbsent(new Place(parent, shape.schema(), name), unused -> new Sightings())
                .add(version, times);
        return types.computeIfAbsent(typedAs(shape.schema(), name), unused -> new InferredType());
    }

    // A remove is copied from its add, so a field that both have has one type.
    private static Place typedAs(Class<?> schema, String name) {
        return new Place("", schema == RemoveFileSchema.class ? AddFileSchema.class : schema, name);
    }

    private boolean isAddsAlone(Place field) {
        return field.schema() == AddFileSchema.class
                && !RemoveFileJson.FIELDS.contains(field.name())
                && !fields.containsKey(new Place("remove.", RemoveFileSchema.class, field.name()));
    }

    List<Drift> findings() {
        List<Drift> findings = new ArrayList<>();
        DeclarationWriter declarer = new DeclarationWriter(root);
        Map<Place, DeclarationWriter.Declaration> declarations = new HashMap<>();
        fields.forEach((place, seen) -> {
            DeclarationWriter.Declaration declaration = declarations.computeIfAbsent(
                    new Place("", place.schema(), place.name()),
                    field -> declarer.declare(
                            Objects.requireNonNull(shapes.get(field.schema())),
                            field.name(),
                            Objects.requireNonNull(types.get(typedAs(field.schema(), field.name()))),
                            isAddsAlone(field)));
            DriftKind kind = place.parent().isEmpty() ? DriftKind.ACTION : DriftKind.FIELD;
            findings.add(drift(seen, kind, place.parent() + place.name())
                    .type(declaration.type())
                    .schemaName(declaration.schemaName())
                    .accessor(declaration.accessor())
                    .newSchemas(declaration.newSchemas())
                    .build());
        });
        features.forEach((name, seen) ->
                findings.add(drift(seen, DriftKind.FEATURE, name).build()));
        findings.sort(Comparator.comparingLong(Drift::getFirstVersion).thenComparing(Drift::getName));
        return findings;
    }

    private static Drift.Builder drift(Sightings seen, DriftKind kind, String name) {
        return Drift.builder().kind(kind).name(name).count(seen.count).firstVersion(seen.firstVersion);
    }
}
