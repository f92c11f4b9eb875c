package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.model.types.PrimitiveType.DATE;
import static dev.deltalog.model.types.PrimitiveType.DOUBLE;
import static dev.deltalog.model.types.PrimitiveType.INTEGER;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.STRING;
import static dev.deltalog.model.types.PrimitiveType.VARIANT;
import static dev.deltalog.runtime.internal.txn.rules.Edits.MAPPED;
import static dev.deltalog.runtime.internal.txn.rules.Edits.REPLACE;
import static dev.deltalog.runtime.internal.txn.rules.Edits.UPGRADE;
import static dev.deltalog.runtime.internal.txn.rules.Edits.alter;
import static dev.deltalog.runtime.internal.txn.rules.Edits.column;
import static dev.deltalog.runtime.internal.txn.rules.Edits.constraint;
import static dev.deltalog.runtime.internal.txn.rules.Edits.drop;
import static dev.deltalog.runtime.internal.txn.rules.Edits.enable;
import static dev.deltalog.runtime.internal.txn.rules.Edits.feature;
import static dev.deltalog.runtime.internal.txn.rules.Edits.give;
import static dev.deltalog.runtime.internal.txn.rules.Edits.met;
import static dev.deltalog.runtime.internal.txn.rules.Edits.partitionBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.rename;
import static dev.deltalog.runtime.internal.txn.rules.Edits.retype;
import static dev.deltalog.runtime.internal.txn.rules.Edits.schema;
import static dev.deltalog.runtime.internal.txn.rules.Edits.set;
import static dev.deltalog.runtime.internal.txn.rules.Edits.unset;
import static dev.deltalog.runtime.internal.txn.rules.RuleCase.refusal;
import static dev.deltalog.runtime.internal.txn.rules.Samples.FILE;
import static dev.deltalog.runtime.internal.txn.rules.Samples.field;
import static dev.deltalog.runtime.internal.txn.rules.Samples.generated;
import static dev.deltalog.runtime.internal.txn.rules.Samples.notNull;
import static dev.deltalog.runtime.internal.txn.rules.Samples.protocol;
import static dev.deltalog.runtime.internal.txn.rules.Samples.struct;
import static dev.deltalog.runtime.internal.txn.rules.Samples.withDefault;
import static dev.deltalog.runtime.internal.txn.rules.Samples.withInvariant;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.util.stream.Stream;

/** The cases for the features that live in a column's metadata, and for check constraints. */
final class ColumnCases {
    private ColumnCases() {}

    static Stream<RuleCase> cases() {
        return Stream.of(expressions(), mapping(), identitiesAndDefaults(), types())
                .flatMap(cases -> cases);
    }

    private static Stream<RuleCase> expressions() {
        return Stream.of(
                refusal("not-null-needs-invariants")
                        .after(give(protocol(1, 1)))
                        .by(column(notNull("x", LONG)))
                        .butNot(column(notNull("x", LONG)), UPGRADE),
                refusal("invariant-syntax")
                        .by(column(field("x", LONG, "{'delta.invariants':'x > 0'}")))
                        .butNot(column(withInvariant("x", LONG, "x > 0"))),
                refusal("invariant-columns")
                        .after(MAPPED, column(withInvariant("x", LONG, "x > n")))
                        .by(drop("n"))
                        .by(column(withInvariant("y", LONG, "z > 0")))
                        .butNot(drop("x")),
                refusal("constraint-syntax")
                        .by(constraint(" "))
                        .by(set("delta.constraints.", "n > 0"))
                        .butNot(constraint("n > 0")),
                refusal("constraint-columns")
                        .after(MAPPED, constraint("n > 0"))
                        .by(drop("n"))
                        .by(constraint("absent > 0"))
                        .butNot(drop("n"), unset("delta.constraints.c")),
                refusal("generated-column-definition")
                        .by(column(generated("x", LONG, "")))
                        .by(column(generated("x", VARIANT, "s")))
                        .butNot(column(generated("x", LONG, "id"))),
                refusal("generated-column-columns")
                        .after(MAPPED, column(generated("x", LONG, "id + 1")))
                        .by(drop("id"))
                        .by(column(generated("y", LONG, "absent")))
                        .butNot(drop("id"), drop("x")),
                refusal("generated-column-sources")
                        .after(column(generated("x", LONG, "id")), column(identity("key", 1)))
                        .by(column(generated("y", LONG, "x")))
                        .by(column(generated("y", LONG, "key")))
                        .by(column(generated("y", LONG, "y")))
                        .butNot(column(generated("y", LONG, "id"))),
                refusal("generated-column-type")
                        .after(column(generated("x", LONG, "id")))
                        .by(retype("x", DOUBLE))
                        .butNot(alter("x", unused -> generated("x", DOUBLE, "CAST(id AS DOUBLE)")))
                        .butNot(retype("x", DOUBLE), retype("id", DOUBLE)),
                refusal("generated-column-functions")
                        .by(column(generated("x", DOUBLE, "rand()")))
                        .by(column(generated("x", LONG, "(SELECT 1)")))
                        .by(column(generated("x", DATE, "current_date()")))
                        .butNot(column(generated("x", LONG, "ABS(id)"))));
    }

    private static Stream<RuleCase> mapping() {
        Edit byId = set("delta.columnMapping.mode", "id");
        StructType strayKeys = struct(field("id", LONG).withColumnMapping(1, "col-1"));
        return Stream.of(
                refusal("column-names-need-mapping")
                        .by(column("a b", LONG))
                        .by(column("x", struct(field("a=b", LONG))))
                        .butNot(column("a b", LONG), MAPPED),
                refusal("mapping-without-manifests")
                        .by(MAPPED, set("delta.compatibility.symlinkFormatManifest.enabled", "true")),
                refusal("column-ids-unique")
                        .after(MAPPED)
                        .by(mapped(1, "x"))
                        .by(mapped(1L << 31, "x"))
                        .butNot(mapped(9, "x")),
                refusal("column-ids-not-reused")
                        .after(MAPPED)
                        .after(drop("s"))
                        .by(mapped(3, "x"))
                        .butNot(mapped(4, "x")),
                refusal("physical-names-unique")
                        .after(MAPPED, mapped(4, "x"))
                        .by(column(field("y", LONG).withColumnMapping(5, "X")))
                        .by(column(field("y", LONG).withColumnMapping(5, "")))
                        .butNot(column(field("y", LONG).withColumnMapping(5, "y"))),
                refusal("column-mapping-mode")
                        .after(give(FILE))
                        .by(byId, UPGRADE)
                        .butNot(MAPPED, UPGRADE),
                refusal("column-mapping-mode")
                        .after(MAPPED, give(FILE))
                        .by(byId)
                        .by(unset("delta.columnMapping.mode"))
                        .butNot(byId, REPLACE),
                refusal("column-mapping-over-stray-keys")
                        .on(table -> table.createdElsewhere(protocol(2, 5), strayKeys))
                        .after(give(FILE))
                        .by(MAPPED)
                        .butNot(MAPPED, REPLACE),
                refusal("column-identity-kept")
                        .after(MAPPED, give(FILE))
                        .by(alter("n", field -> field.withColumnMapping(9, field.physicalName())))
                        .by(alter("n", field -> field.withColumnMapping(2, "other")))
                        .butNot(schema(field("n", INTEGER), field("id", LONG), field("s", STRING))),
                refusal("drop-needs-mapping")
                        .after(give(FILE))
                        .by(drop("n"))
                        .by(rename("n", "m"))
                        .butNot(drop("n"), REPLACE),
                refusal("rename-keeps-mapping")
                        .after(MAPPED, give(FILE))
                        .by(alter("n", field -> field("m", INTEGER)))
                        .butNot(rename("n", "m")));
    }

    private static Stream<RuleCase> identitiesAndDefaults() {
        return Stream.of(
                refusal("identity-definition")
                        .by(column(identity("x", 0)))
                        .by(column(identity("x", 1).withType(INTEGER)))
                        .by(column(identity("x", 1)), partitionBy("x"))
                        .by(column("y", struct(identity("x", 1))))
                        .by(column(field("x", LONG, "{'delta.identity.start':1}")))
                        .by(column(identity("x", 1).withMetadata("delta.identity.highWaterMark", JsonValue.of("7"))))
                        .butNot(column(identity("x", -1))),
                refusal("identity-unchanged")
                        .after(column(identity("x", 1)), give(FILE), met("identityColumns"))
                        .by(alter("x", field -> identity("x", 2)))
                        .by(alter("id", field -> identity("id", 1)))
                        .by(column(identity("y", 1)))
                        .butNot(highWaterMark(10)),
                refusal("identity-high-water-mark")
                        .after(
                                column(identity("x", -1)),
                                highWaterMark(-10),
                                give(FILE),
                                transaction -> transaction.rowDutiesMet("identityColumns"))
                        .by(highWaterMark(-9))
                        .by(alter("x", field -> identity("x", -1)))
                        .butNot(highWaterMark(-11)),
                refusal("default-definition")
                        .by(column(withDefault("x", STRING, "unquoted")))
                        .by(column(field("x", LONG, "{'CURRENT_DEFAULT':7}")))
                        .by(column(withDefault("x", VARIANT, "parse_json('1')")))
                        .butNot(column(withDefault("x", STRING, "'quoted'"))),
                refusal("default-on-new-column")
                        .after(feature("allowColumnDefaults"), give(FILE))
                        .by(column(withDefault("x", LONG, "7")))
                        .butNot(alter("id", field -> withDefault("id", LONG, "7"))));
    }

    private static Stream<RuleCase> types() {
        Edit widening = enable("TypeWidening");
        return Stream.of(
                refusal("type-change")
                        .after(feature("typeWidening"), give(FILE))
                        .by(retype("n", LONG))
                        .by(widening, retype("id", INTEGER))
                        .by(widening, retype("n", STRING))
                        .butNot(widening, retype("n", LONG)),
                refusal("type-changes-recorded")
                        .by(column(field("x", LONG, "{'delta.typeChanges':[{'fromType':'string','toType':'long'}]}")))
                        .butNot(column(
                                field("x", LONG, "{'delta.typeChanges':[{'fromType':'short','toType':'long'}]}"))),
                refusal("type-change-in-iceberg")
                        .after(widening, feature("icebergCompatV2"))
                        .by(retype("n", DOUBLE))
                        .butNot(retype("n", LONG)),
                refusal("collation-definition")
                        .by(column(field("x", LONG, "{'__COLLATIONS':{'x':'spark.UTF8_LCASE'}}")))
                        .by(column(field("x", STRING, "{'__COLLATIONS':{'x':'UTF8_LCASE'}}")))
                        .by(column(field("x", STRING, "{'__COLLATIONS':{'y':'spark.UTF8_LCASE'}}")))
                        .by(column(field("x", STRING, "{'__COLLATIONS':{'x':'icu.en.75'}}")))
                        .by(column(field("x", STRING, "{'__COLLATIONS':{'x':'mine.en'}}")))
                        .butNot(column(field(
                                "x", ArrayType.of(STRING), "{'__COLLATIONS':{'x.element':'spark.UTF8_LCASE'}}"))));
    }

    private static Edit mapped(long id, String name) {
        return column(field(name, LONG).withColumnMapping(id, name));
    }

    private static StructField identity(String name, long step) {
        return field(name, LONG, "{'delta.identity.start':1,'delta.identity.allowExplicitInsert':false}")
                .withMetadata("delta.identity.step", JsonValue.of(step));
    }

    private static Edit highWaterMark(long mark) {
        return alter("x", field -> field.withMetadata("delta.identity.highWaterMark", JsonValue.of(mark)));
    }
}
