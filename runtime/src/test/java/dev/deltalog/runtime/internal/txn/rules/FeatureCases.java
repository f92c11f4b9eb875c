package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.model.types.PrimitiveType.BOOLEAN;
import static dev.deltalog.model.types.PrimitiveType.INTEGER;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.STRING;
import static dev.deltalog.runtime.internal.txn.rules.Edits.MAPPED;
import static dev.deltalog.runtime.internal.txn.rules.Edits.UPGRADE;
import static dev.deltalog.runtime.internal.txn.rules.Edits.all;
import static dev.deltalog.runtime.internal.txn.rules.Edits.alter;
import static dev.deltalog.runtime.internal.txn.rules.Edits.clusterBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.column;
import static dev.deltalog.runtime.internal.txn.rules.Edits.constraint;
import static dev.deltalog.runtime.internal.txn.rules.Edits.disable;
import static dev.deltalog.runtime.internal.txn.rules.Edits.drop;
import static dev.deltalog.runtime.internal.txn.rules.Edits.enable;
import static dev.deltalog.runtime.internal.txn.rules.Edits.feature;
import static dev.deltalog.runtime.internal.txn.rules.Edits.give;
import static dev.deltalog.runtime.internal.txn.rules.Edits.met;
import static dev.deltalog.runtime.internal.txn.rules.Edits.partitionBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.rename;
import static dev.deltalog.runtime.internal.txn.rules.Edits.set;
import static dev.deltalog.runtime.internal.txn.rules.Edits.unset;
import static dev.deltalog.runtime.internal.txn.rules.RuleCase.refusal;
import static dev.deltalog.runtime.internal.txn.rules.RuleCase.warning;
import static dev.deltalog.runtime.internal.txn.rules.Samples.FILE;
import static dev.deltalog.runtime.internal.txn.rules.Samples.field;
import static dev.deltalog.runtime.internal.txn.rules.Samples.file;
import static dev.deltalog.runtime.internal.txn.rules.Samples.generated;
import static dev.deltalog.runtime.internal.txn.rules.Samples.struct;
import static dev.deltalog.runtime.internal.txn.rules.Samples.uncounted;
import static dev.deltalog.runtime.internal.txn.rules.Samples.withInvariant;

import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.RatifiedCommits;
import java.util.stream.Stream;

/** The cases for the features that concern a whole table, and for row duties. */
final class FeatureCases {
    private static final Edit FEED = enable("ChangeDataFeed");
    private static final Edit ROW_TRACKING = enable("RowTracking");
    private static final AddFile WITH_STATS =
            file("b", "{'numRecords':1,'minValues':{'n':1},'maxValues':{'n':1},'nullCount':{'n':0}}");

    private FeatureCases() {}

    static Stream<RuleCase> cases() {
        return Stream.of(changeFeed(), domainsAndRowIds(), clustering(), history(), rowDuties())
                .flatMap(cases -> cases);
    }

    private static Stream<RuleCase> changeFeed() {
        AddCDCFile changes = AddCDCFile.builder()
                .path("_change_data/a")
                .partitionValues(StringMap.of())
                .size(1)
                .dataChange(false)
                .build();
        Edit append = all(give(file("b")), met("changeDataFeed"));
        return Stream.of(
                refusal("change-feed-column-names")
                        .after(FEED)
                        .by(column("_change_type", STRING))
                        .by(column("_COMMIT_VERSION", LONG))
                        .butNot(column("x", struct(field("_change_type", STRING)))),
                refusal("change-feed-column-names")
                        .after(column("_commit_timestamp", LONG))
                        .by(FEED, UPGRADE),
                refusal("change-feed-schema-change")
                        .after(FEED, MAPPED)
                        .by(rename("n", "m"), append)
                        .by(drop("n"), append)
                        .butNot(column("x", LONG), append),
                refusal("change-feed-schema-change")
                        .after(FEED)
                        .by(MAPPED, UPGRADE, append)
                        .butNot(MAPPED, UPGRADE),
                refusal("change-file-feature").by(give(changes)).butNot(FEED, give(changes)),
                refusal("change-file-flag").after(FEED).by(give(changes.withDataChange(true))));
    }

    private static Stream<RuleCase> domainsAndRowIds() {
        Edit suspended = set("delta.rowTrackingSuspended", "true");
        return Stream.of(
                refusal("key-unique").by(domain("mine"), domain("mine")).butNot(domain("mine"), domain("yours")),
                refusal("domain-reserved").by(domain("delta.rowTracking")).butNot(domain("deltas")),
                refusal("domain-feature").after().by(domain("mine")).butNot(domain("mine"), UPGRADE),
                refusal("row-tracking-not-suspended")
                        .after(ROW_TRACKING)
                        .by(suspended)
                        .butNot(disable("RowTracking"), suspended),
                refusal("row-tracking-column-names")
                        .after(set("delta.rowTracking.materializedRowIdColumnName", "rid"), ROW_TRACKING)
                        .by(column("rid", LONG))
                        .butNot(column("x", struct(field("rid", LONG)))),
                refusal("row-tracking-row-count")
                        .after(feature("rowTracking"))
                        .by(give(uncounted("a")))
                        .butNot(give(FILE)),
                refusal("row-tracking-row-count").after(give(uncounted("a"))).by(ROW_TRACKING, UPGRADE));
    }

    private static Stream<RuleCase> clustering() {
        return Stream.of(
                refusal("clustering-not-partitioned")
                        .by(partitionBy("s"), clusterBy("n"))
                        .butNot(clusterBy("n")),
                refusal("clustering-by-columns")
                        .by(feature("clustering"))
                        .by(set("delta.feature.clustering", "supported")),
                refusal("clustering-column-count")
                        .after(column("x", LONG), column("y", LONG))
                        .by(clusterBy("id", "n", "s", "x", "y"))
                        .by(clusterBy("n", "N"))
                        .butNot(clusterBy("id", "n", "s", "x")),
                refusal("clustering-columns")
                        .after(MAPPED, column("flag", BOOLEAN), clusterBy("n"))
                        .by(clusterBy("flag"))
                        .by(drop("n"))
                        .by(set("delta.dataSkippingNumIndexedCols", "1"))
                        .by(set("delta.dataSkippingStatsColumns", "id"))
                        .butNot(drop("n"), clusterBy("id")),
                refusal("clustering-stats")
                        .after(clusterBy("n"))
                        .by(give(FILE))
                        .by(give(uncounted("a")))
                        .butNot(give(WITH_STATS)),
                warning("clustering-old-stats")
                        .after(give(WITH_STATS))
                        .by(clusterBy("id"))
                        .butNot(clusterBy("n")));
    }

    private static Stream<RuleCase> history() {
        String boundary = "delta.requireCheckpointProtectionBeforeVersion";
        DeltaLogOptions withCatalog = DeltaLogOptions.defaults().withCatalog(root -> RatifiedCommits.none());
        return Stream.of(
                refusal("catalog-needs-timestamps")
                        .openedWith(withCatalog)
                        .by(feature("catalogManaged"), disable("InCommitTimestamps"))
                        .butNot(feature("catalogManaged")),
                refusal("checkpoint-protection-kept")
                        .after(feature("checkpointProtection"), set(boundary, "5"))
                        .by(set(boundary, "4"))
                        .by(unset(boundary))
                        .butNot(set(boundary, "6")));
    }

    private static Stream<RuleCase> rowDuties() {
        Edit positive = all(constraint("n > 0"), UPGRADE);
        return Stream.of(
                refusal("row-duties-old-rows")
                        .after(give(FILE))
                        .by(positive)
                        .by(column(generated("x", LONG, "id")), UPGRADE)
                        .by(alter("n", field -> withInvariant("n", INTEGER, "n > 0")))
                        .by(enable("IcebergCompatV2"), UPGRADE)
                        .butNot(positive, met("checkConstraints")),
                refusal("row-duties")
                        .after(positive)
                        .by(give(FILE))
                        .by(give(FILE), met("invariants"))
                        .butNot(give(FILE), met("checkConstraints")),
                refusal("row-duties")
                        .after(feature("materializePartitionColumns"), give(FILE), met("materializePartitionColumns"))
                        .by(give(FILE.remove(false), file("b").withDataChange(false)))
                        .butNot(give(FILE.withDataChange(false))));
    }

    private static Edit domain(String name) {
        return transaction -> transaction.setDomainMetadata(name, "{}");
    }
}
