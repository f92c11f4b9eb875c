package dev.deltalog.suites.serialization;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.RowRemoval;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.GeospatialType;
import dev.deltalog.model.types.IntervalType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.suites.arbitraries.LeafArbitraries;
import dev.deltalog.suites.arbitraries.ModelArbitraries;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** An arbitrary for each kind of value in the model. The generated kinds come unasked. */
final class ModelSamples {
    private static final LeafArbitraries LEAVES = new LeafArbitraries();
    private static final ModelArbitraries MODEL = new ModelArbitraries(LEAVES);
    private static final DeletionVectorDescriptor VECTOR = Descriptors.inline(RowIndexes.of(LongStream.of(3)));

    private ModelSamples() {}

    static Stream<Arbitrary<SampleKind>> all() {
        Stream<Arbitrary<?>> byOwnClass = Stream.of(
                        MODEL.byCodec().values().stream(),
                        typesOfEachKind(1).stream(),
                        Stream.of(
                                fields(1),
                                LEAVES.stringMaps(),
                                LEAVES.forBytesCodec(),
                                LEAVES.jsonObjects(),
                                LEAVES.jsonValues(),
                                Arbitraries.just(JsonValue.NULL),
                                LEAVES.unknownFields(List.of()),
                                MODEL.addFile().map(ModelSamples::withFewerRows)))
                .flatMap(kinds -> kinds);
        return Stream.concat(
                byOwnClass.map(SampleKind::of),
                Stream.of(
                        SampleKind.as(Action.class, MODEL.singleAction().map(SingleAction::unwrap)),
                        SampleKind.as(
                                FileAction.class,
                                Arbitraries.oneOf(MODEL.addFile(), MODEL.removeFile(), MODEL.addCDCFile())),
                        SampleKind.as(DataType.class, types(1))));
    }

    private static RowRemoval withFewerRows(AddFile file) {
        return file.withDeletionVector(Optional.empty())
                .withStats("{\"numRecords\":9}")
                .removeRows(VECTOR, true);
    }

    private static Arbitrary<DataType> types(int depth) {
        return depth < 0 ? Arbitraries.of(PrimitiveType.values()) : Arbitraries.oneOf(typesOfEachKind(depth));
    }

    private static List<Arbitrary<? extends DataType>> typesOfEachKind(int depth) {
        Arbitrary<DataType> inner = types(depth - 1);
        return List.of(
                Arbitraries.of(PrimitiveType.class),
                Arbitraries.integers().between(1, 38).map(digits -> DecimalType.of(digits, digits / 2)),
                Arbitraries.of(IntervalType.YEAR_TO_MONTH, DataType.fromSql("INTERVAL HOUR TO SECOND")),
                Arbitraries.of(GeospatialType.GEOMETRY, GeospatialType.GEOGRAPHY),
                Arbitraries.of("\"decimal(76,2)\"", "{\"type\":\"udt\",\"size\":1.10}")
                        .map(DataType::fromJson),
                Combinators.combine(inner, LEAVES.booleans()).as(ArrayType::of),
                Combinators.combine(inner, inner, LEAVES.booleans()).as(MapType::of),
                LEAVES.lists(fields(depth - 1)).map(StructType::of).ignoreException(DeltaLogException.class));
    }

    private static Arbitrary<StructField> fields(int depth) {
        return Combinators.combine(LEAVES.strings(), types(depth), LEAVES.booleans(), LEAVES.jsonObjects())
                .as((name, type, nullable, metadata) ->
                        StructField.of(name, type, nullable).withMetadata(metadata));
    }
}
