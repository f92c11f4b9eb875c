package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.model.types.PrimitiveType.BOOLEAN;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.TIMESTAMP_NTZ;
import static dev.deltalog.model.types.PrimitiveType.VOID;
import static dev.deltalog.runtime.internal.txn.rules.Edits.REPLACE;
import static dev.deltalog.runtime.internal.txn.rules.Edits.UPGRADE;
import static dev.deltalog.runtime.internal.txn.rules.Edits.VECTORS;
import static dev.deltalog.runtime.internal.txn.rules.Edits.alter;
import static dev.deltalog.runtime.internal.txn.rules.Edits.column;
import static dev.deltalog.runtime.internal.txn.rules.Edits.constraint;
import static dev.deltalog.runtime.internal.txn.rules.Edits.give;
import static dev.deltalog.runtime.internal.txn.rules.Edits.metadata;
import static dev.deltalog.runtime.internal.txn.rules.Edits.partitionBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.retype;
import static dev.deltalog.runtime.internal.txn.rules.Edits.schema;
import static dev.deltalog.runtime.internal.txn.rules.Edits.set;
import static dev.deltalog.runtime.internal.txn.rules.RuleCase.refusal;
import static dev.deltalog.runtime.internal.txn.rules.RuleCase.warning;
import static dev.deltalog.runtime.internal.txn.rules.Samples.COLUMNS;
import static dev.deltalog.runtime.internal.txn.rules.Samples.FILE;
import static dev.deltalog.runtime.internal.txn.rules.Samples.field;
import static dev.deltalog.runtime.internal.txn.rules.Samples.json;
import static dev.deltalog.runtime.internal.txn.rules.Samples.notNull;
import static dev.deltalog.runtime.internal.txn.rules.Samples.protocol;
import static dev.deltalog.runtime.internal.txn.rules.Samples.struct;
import static dev.deltalog.runtime.internal.txn.rules.Samples.type;

import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.ArrayType;
import java.util.List;
import java.util.stream.Stream;

/** The cases for the rules about properties, the protocol and the schema. */
final class TableCases {
    private static final String STATS_COLUMNS = "delta.dataSkippingStatsColumns";

    private TableCases() {}

    static Stream<RuleCase> cases() {
        return Stream.of(properties(), protocols(), schemas(), schemaChanges()).flatMap(cases -> cases);
    }

    private static Stream<RuleCase> properties() {
        return Stream.of(
                refusal("property-value")
                        .by(set("delta.appendOnly", "yes"))
                        .by(set("delta.checkpointInterval", "0"))
                        .by(set("delta.logRetentionDuration", "interval 2 months"))
                        .by(set("owner", null))
                        .butNot(set("delta.checkpointInterval", "1")),
                refusal("property-unique").by(appendOnlyTwice("true", "false")).butNot(appendOnlyTwice("true", "TRUE")),
                refusal("isolation-level")
                        .by(set("delta.isolationLevel", "WriteSerializable"))
                        .butNot(set("delta.isolationLevel", "serializable")),
                refusal("stats-columns")
                        .after(column("flag", BOOLEAN), partitionBy("s"))
                        .by(set(STATS_COLUMNS, "absent"))
                        .by(set(STATS_COLUMNS, "s"))
                        .by(set(STATS_COLUMNS, "id,ID"))
                        .by(set(STATS_COLUMNS, "flag"))
                        .butNot(set(STATS_COLUMNS, "id, `n`")),
                refusal("property-misspelt")
                        .by(set("delta.apendOnly", "true"))
                        .by(set("delta.deletedFilesRetentionDuration", "interval 365 days"))
                        .butNot(set("delta.appendOnly", "true")),
                warning("unknown-property")
                        .by(set("delta.vendor.setting", "true"))
                        .by(set("appendOnly", "true"))
                        .butNot(set("owner", "me")),
                warning("retention-order")
                        .by(set("delta.logRetentionDuration", "interval 6 days"))
                        .butNot(set("delta.logRetentionDuration", "interval 7 days")));
    }

    private static Stream<RuleCase> protocols() {
        return Stream.of(
                refusal("protocol-well-formed")
                        .by(give(protocol(1, 7)))
                        .by(give(listing("deletionVectors")))
                        .by(give(listing("rowTracking")))
                        .butNot(give(listing("rowTracking", "domainMetadata"))),
                refusal("protocol-never-lowered")
                        .after()
                        .by(give(protocol(1, 1)))
                        .by(give(listing("appendOnly")))
                        .butNot(give(listing("appendOnly", "invariants"))),
                refusal("feature-supported")
                        .after()
                        .by(VECTORS)
                        .by(column("at", TIMESTAMP_NTZ))
                        .by(constraint("n > 0"))
                        .butNot(VECTORS, UPGRADE),
                refusal("feature-refused")
                        .by(set("delta.coordinatedCommits.commitCoordinator-preview", "x"))
                        .by(set("delta.redirectReaderWriter-preview", "{}"))
                        .by(set("delta.redirectWriterOnly-preview", "{}")));
    }

    private static Stream<RuleCase> schemas() {
        return Stream.of(
                refusal("format-parquet")
                        .by(metadata(old -> old.withFormat(old.getFormat().withProvider("orc")))),
                refusal("schema-not-empty").by(schema()).butNot(schema(field("id", LONG))),
                refusal("column-names-unique")
                        .by(metadata(
                                old -> old.withSchemaString(COLUMNS.toJson().replace(json("'n'"), json("'ID'")))))
                        .butNot(column("x", struct(field("id", LONG)))),
                refusal("types-known")
                        .by(column("x", type("uuid")))
                        .by(column("x", ArrayType.of(type("varchar(3)"))))
                        .by(column("x", type("{'type':'udt','sqlType':'uuid'}")))
                        .butNot(column("x", type("{'type':'udt','sqlType':'long'}"))),
                refusal("field-metadata")
                        .by(column(field("x", LONG, "{'comment':7}")))
                        .by(column(field("x", LONG, "{'k':[1,'a']}")))
                        .by(column(field("x", LONG, "{'k':[1,2.5]}")))
                        .by(column(field("x", LONG, "{'k':[{'a':[[1]]}]}")))
                        .by(column(field("x", LONG, "{'k':{'a':[null]}}")))
                        .butNot(column(field(
                                "x", LONG, "{'a':[],'b':null,'c':[1e2,2.5],'d':[true,false],'e':[{'f':[1]},{}]}"))),
                warning("interval-types").by(column("x", type("interval day to second"))),
                refusal("not-null-in-collection")
                        .by(column("x", ArrayType.of(struct(notNull("a", LONG)))))
                        .by(column("x", ArrayType.of(ArrayType.of(LONG, false))))
                        .butNot(column("x", ArrayType.of(LONG, false))),
                refusal("partition-columns")
                        .by(partitionBy("absent"))
                        .by(partitionBy("S"))
                        .by(partitionBy("s", "s"))
                        .by(column("x", ArrayType.of(LONG)), partitionBy("x"))
                        .butNot(partitionBy("s")),
                refusal("data-column-needed").by(partitionBy("id", "n", "s")).butNot(partitionBy("n", "s")),
                refusal("void-not-written")
                        .by(column("x", ArrayType.of(VOID)), give(FILE))
                        .by(column("x", struct(field("a", VOID))), give(FILE))
                        .by(schema(field("x", VOID)), give(FILE))
                        .butNot(column("x", VOID), give(FILE)));
    }

    private static Stream<RuleCase> schemaChanges() {
        Edit tighten = alter("n", field -> field.withNullable(false));
        return Stream.of(
                refusal("table-id-kept")
                        .after()
                        .by(metadata(old -> old.withId("other")))
                        .butNot(metadata(old -> old.withId(""))),
                refusal("partitioning-kept")
                        .after(give(FILE))
                        .by(partitionBy("s"))
                        .butNot(partitionBy("s"), REPLACE),
                refusal("new-column-nullable")
                        .after(give(FILE))
                        .by(column(notNull("x", LONG)))
                        .butNot(column("x", struct(notNull("a", LONG)))),
                refusal("nullability-kept")
                        .after(column("x", ArrayType.of(LONG)), give(FILE))
                        .by(tighten)
                        .by(retype("x", ArrayType.of(LONG, false)))
                        .butNot(tighten, REPLACE));
    }

    private static Edit appendOnlyTwice(String one, String other) {
        return metadata(old -> old.withConfiguration(StringMap.of("delta.appendOnly", one, "delta.APPENDONLY", other)));
    }

    private static Protocol listing(String... writerFeatures) {
        return protocol(1, 7).withWriterFeatures(List.of(writerFeatures));
    }
}
