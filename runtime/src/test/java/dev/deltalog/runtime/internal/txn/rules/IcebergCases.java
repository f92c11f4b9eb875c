package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.model.types.PrimitiveType.BYTE;
import static dev.deltalog.model.types.PrimitiveType.DOUBLE;
import static dev.deltalog.model.types.PrimitiveType.INTEGER;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.SHORT;
import static dev.deltalog.model.types.PrimitiveType.VARIANT;
import static dev.deltalog.model.types.PrimitiveType.VOID;
import static dev.deltalog.runtime.internal.txn.rules.Edits.MAPPED;
import static dev.deltalog.runtime.internal.txn.rules.Edits.REPLACE;
import static dev.deltalog.runtime.internal.txn.rules.Edits.UPGRADE;
import static dev.deltalog.runtime.internal.txn.rules.Edits.VECTORS;
import static dev.deltalog.runtime.internal.txn.rules.Edits.column;
import static dev.deltalog.runtime.internal.txn.rules.Edits.disable;
import static dev.deltalog.runtime.internal.txn.rules.Edits.enable;
import static dev.deltalog.runtime.internal.txn.rules.Edits.feature;
import static dev.deltalog.runtime.internal.txn.rules.Edits.give;
import static dev.deltalog.runtime.internal.txn.rules.Edits.met;
import static dev.deltalog.runtime.internal.txn.rules.Edits.partitionBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.retype;
import static dev.deltalog.runtime.internal.txn.rules.Edits.set;
import static dev.deltalog.runtime.internal.txn.rules.Edits.unset;
import static dev.deltalog.runtime.internal.txn.rules.RuleCase.refusal;
import static dev.deltalog.runtime.internal.txn.rules.RuleCase.warning;
import static dev.deltalog.runtime.internal.txn.rules.Samples.FILE;
import static dev.deltalog.runtime.internal.txn.rules.Samples.field;
import static dev.deltalog.runtime.internal.txn.rules.Samples.struct;
import static dev.deltalog.runtime.internal.txn.rules.Samples.type;
import static dev.deltalog.runtime.internal.txn.rules.Samples.uncounted;
import static dev.deltalog.runtime.internal.txn.rules.Samples.withDefault;
import static dev.deltalog.runtime.internal.txn.rules.Samples.without;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.StructType;
import java.util.stream.Stream;

/** The cases for Iceberg compatibility, Iceberg writer compatibility and UniForm. */
final class IcebergCases {
    private static final Edit V1 = enable("IcebergCompatV1");
    private static final Edit V2 = enable("IcebergCompatV2");
    private static final Edit V3 = enable("IcebergCompatV3");

    private IcebergCases() {}

    static Stream<RuleCase> cases() {
        return Stream.of(
                        inEveryVersion(1),
                        inEveryVersion(2),
                        inEveryVersion(3),
                        inOneVersion(),
                        forWriters(1),
                        forWriters(3),
                        uniForm())
                .flatMap(cases -> cases);
    }

    private static Stream<RuleCase> inEveryVersion(int version) {
        String prefix = "iceberg-v" + version + "-";
        Edit on = enable("IcebergCompatV" + version);
        Edit declared = met("icebergCompatV" + version);
        return Stream.of(
                refusal(prefix + "mapping")
                        .by(set("delta.columnMapping.mode", "none"), on)
                        .butNot(on),
                refusal(prefix + "widening").by(on, widened("integer", DOUBLE)).butNot(on, widened("float", DOUBLE)),
                refusal(prefix + "partitions")
                        .after(on, partitionBy("s"))
                        .by(partitionBy("n"))
                        .butNot(partitionBy()),
                refusal(prefix + "row-count")
                        .after(on, give(FILE), declared)
                        .by(give(uncounted("a").withDataChange(false)))
                        .butNot(give(FILE.withDataChange(false))));
    }

    private static Stream<RuleCase> inOneVersion() {
        return Stream.of(
                refusal("iceberg-v1-mapping").by(V1, V2),
                refusal("iceberg-v2-mapping").by(V2, V3),
                refusal("iceberg-v1-types")
                        .by(V1, column("x", ArrayType.of(LONG)))
                        .by(V1, column("x", VOID))
                        .butNot(V1, column("x", struct(field("a", LONG)))),
                refusal("iceberg-v2-types")
                        .by(V2, column("x", VARIANT))
                        .by(V2, column("x", ArrayType.of(VOID)))
                        .butNot(V2, column("x", ArrayType.of(LONG))),
                refusal("iceberg-v3-types")
                        .by(V3, column("x", VOID))
                        .butNot(V3, column("x", VARIANT), column("y", type("geometry(OGC:CRS84)"))),
                refusal("iceberg-v1-no-vectors").by(V1, feature("deletionVectors")),
                refusal("iceberg-v2-no-vectors").by(V2, VECTORS).butNot(V2, feature("deletionVectors")),
                refusal("iceberg-v2-no-old-vectors")
                        .after(VECTORS, give(without(1)))
                        .after(disable("DeletionVectors"))
                        .by(V2, UPGRADE, met("icebergCompatV2"))
                        .butNot(V2, UPGRADE, met("icebergCompatV2"), REPLACE),
                refusal("iceberg-v3-row-tracking").after(V3).by(disable("RowTracking")),
                refusal("iceberg-v3-fresh-row-ids")
                        .after(enable("RowTracking"), give(FILE))
                        .by(V3, UPGRADE, met("icebergCompatV3"))
                        .butNot(V3, UPGRADE, met("icebergCompatV3"), REPLACE),
                refusal("iceberg-v3-literal-defaults")
                        .by(V3, column(withDefault("x", LONG, "1 + 1")))
                        .butNot(V3, column(withDefault("x", LONG, "2"))),
                refusal("iceberg-v3-stays-on")
                        .after(V3)
                        .by(disable("IcebergCompatV3"))
                        .by(unset("delta.enableIcebergCompatV3")));
    }

    private static Stream<RuleCase> forWriters(int version) {
        String prefix = "iceberg-writer-v" + version + "-";
        Edit on = enable("IcebergWriterCompatV" + version);
        StructType narrow = struct(field("a", LONG));
        StructType wide = narrow.add("b", LONG);
        return Stream.of(
                refusal(prefix + "base")
                        .by(MAPPED, on)
                        .by(disable("IcebergCompatV" + Math.max(version, 2)), on)
                        .butNot(on),
                refusal(prefix + "physical-names")
                        .after(set("delta.columnMapping.mode", "id"))
                        .by(on, UPGRADE),
                refusal(prefix + "types")
                        .after(on)
                        .by(column("x", BYTE))
                        .by(column("x", ArrayType.of(SHORT)))
                        .butNot(column("x", INTEGER)),
                refusal(prefix + "features")
                        .after(on)
                        .by(enable("ChangeDataFeed"), UPGRADE)
                        .by(feature("collations"))
                        .butNot(feature("changeDataFeed")),
                refusal(prefix + "map-keys")
                        .after(on, column("x", MapType.of(narrow, narrow, true)))
                        .by(retype("x", MapType.of(wide, narrow, true)))
                        .butNot(retype("x", MapType.of(narrow, wide, true))));
    }

    private static Stream<RuleCase> uniForm() {
        return Stream.of(
                refusal("uniform-iceberg").by(formats("iceberg")),
                refusal("uniform-hudi").by(formats("hudi"), VECTORS).by(formats("hudi"), column("x", SHORT)),
                warning("uniform-stale")
                        .after(V2, formats("iceberg"))
                        .by(give(FILE), met("icebergCompatV2"))
                        .by(formats("hudi"))
                        .butNot(formats("")));
    }

    private static Edit widened(String from, DataType to) {
        return column(field("x", to, "{'delta.typeChanges':[{'fromType':'" + from + "','toType':'" + to + "'}]}"));
    }

    private static Edit formats(String names) {
        return set("delta.universalFormat.enabledFormats", names);
    }
}
