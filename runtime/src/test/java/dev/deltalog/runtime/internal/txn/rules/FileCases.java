package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.model.types.PrimitiveType.BINARY;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.STRING;
import static dev.deltalog.runtime.internal.txn.rules.Edits.MAPPED;
import static dev.deltalog.runtime.internal.txn.rules.Edits.REPLACE;
import static dev.deltalog.runtime.internal.txn.rules.Edits.VECTORS;
import static dev.deltalog.runtime.internal.txn.rules.Edits.column;
import static dev.deltalog.runtime.internal.txn.rules.Edits.feature;
import static dev.deltalog.runtime.internal.txn.rules.Edits.give;
import static dev.deltalog.runtime.internal.txn.rules.Edits.partitionBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.set;
import static dev.deltalog.runtime.internal.txn.rules.RuleCase.refusal;
import static dev.deltalog.runtime.internal.txn.rules.RuleCase.warning;
import static dev.deltalog.runtime.internal.txn.rules.Samples.FILE;
import static dev.deltalog.runtime.internal.txn.rules.Samples.file;
import static dev.deltalog.runtime.internal.txn.rules.Samples.inPartition;
import static dev.deltalog.runtime.internal.txn.rules.Samples.json;
import static dev.deltalog.runtime.internal.txn.rules.Samples.notNull;
import static dev.deltalog.runtime.internal.txn.rules.Samples.struct;
import static dev.deltalog.runtime.internal.txn.rules.Samples.uncounted;
import static dev.deltalog.runtime.internal.txn.rules.Samples.without;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.UnknownFields;
import dev.deltalog.model.types.ArrayType;
import java.util.stream.Stream;

/** The cases for the rules about file actions, their statistics and their deletion vectors. */
final class FileCases {
    private static final AddFile REARRANGED = file("b").withDataChange(false);

    private static final UnknownFields TYPO = UnknownFields.of(JsonObject.parse(json("{'typo':1}")));

    private FileCases() {}

    private static Edit line(String text) {
        return give(ActionJson.read(json(text)).unwrap());
    }

    static Stream<RuleCase> cases() {
        return Stream.of(actions(), files(), statistics(), dataChanges(), vectors())
                .flatMap(cases -> cases);
    }

    private static Stream<RuleCase> actions() {
        Action timeless = ActionJson.read(json("{'add':{'path':'a','partitionValues':{},'size':1,'dataChange':true}}"))
                .unwrap();
        return Stream.of(
                refusal("required-fields").by(give(timeless)).butNot(give(FILE)),
                refusal("known-fields")
                        .after(VECTORS, give(FILE))
                        .by(
                                line(
                                        "{'add':{'path':'b','partitionValues':{},'size':1,'modificationTime':1,'dataChange':true,'deletionvector':{}}}"))
                        .by(give(
                                FILE.remove(),
                                without(1)
                                        .withDeletionVector(without(1)
                                                .getDeletionVector()
                                                .map(vector -> vector.withUnknownFields(TYPO)))))
                        .by(give(FILE.remove().withUnknownFields(TYPO)), transaction -> transaction.vouchForFiles())
                        .by(transaction -> transaction.updateMetadata(transaction
                                .getMetadata()
                                .withFormat(
                                        transaction.getMetadata().getFormat().withUnknownFields(TYPO))))
                        .by(line("{'txn':{'appId':'a','version':1,'lastupdated':1}}"))
                        .by(transaction -> transaction.updateMetadata(transaction
                                .getMetadata()
                                .withSchemaString(transaction
                                        .getMetadata()
                                        .getSchemaString()
                                        .orElseThrow()
                                        .replace("nullable", "nulable"))))
                        .by(line("{'remvoe':{'path':'a'}}"))
                        .butNot(line("{'commitInfo':{'anything':1}}")),
                refusal("valid-unicode").by(set("owner", "\uD83D")).butNot(set("owner", "\uD83D\uDE00")),
                refusal("key-unique").by(txn("app"), txn("app")).butNot(txn("app"), txn("other")));
    }

    private static Stream<RuleCase> files() {
        return Stream.of(
                refusal("path-unique")
                        .after(give(FILE))
                        .by(give(file("b"), file("b")))
                        .by(give(FILE.remove(), FILE.remove()))
                        .by(give(FILE.remove().withPath("")))
                        .butNot(give(file("b"), file("c"))),
                refusal("add-beside-remove")
                        .after(VECTORS, give(FILE))
                        .by(give(FILE, FILE.remove()))
                        .butNot(give(without(1), FILE.remove())),
                refusal("path-live-once").after(VECTORS, give(FILE)).by(give(without(1))),
                warning("path-hidden")
                        .by(give(file("_staging/a")))
                        .by(give(file("x/_temporary/a")))
                        .butNot(give(file("_p=1/_a"), file("file:/_elsewhere/a"))),
                refusal("size-not-negative").by(give(FILE.withSize(-1))).butNot(give(FILE.withSize(1))),
                refusal("size-zero").by(give(FILE.withSize(0))),
                refusal("partition-keys")
                        .after(partitionBy("n"))
                        .by(give(FILE))
                        .by(give(inPartition("N", "1")))
                        .butNot(give(inPartition("n", "1"))),
                refusal("partition-keys").after(partitionBy("n"), MAPPED).by(give(inPartition("n", "1"))),
                refusal("partition-value")
                        .after(partitionBy("n"))
                        .by(give(inPartition("n", "one")))
                        .by(give(inPartition("n", "2147483648")))
                        .butNot(give(inPartition("n", null))),
                refusal("partition-not-null")
                        .after(column(notNull("p", STRING)), partitionBy("p"))
                        .by(give(inPartition("p", null)))
                        .by(give(inPartition("p", "")))
                        .butNot(give(inPartition("p", "x"))));
    }

    private static Stream<RuleCase> statistics() {
        return Stream.of(
                refusal("stats-syntax")
                        .by(give(file("a", "{'numRecords':")))
                        .by(give(file("a", "[]")))
                        .butNot(give(file("a", "{}"))),
                refusal("stats-consistent")
                        .by(give(file("a", "{'minValues':{'n':2},'maxValues':{'n':1}}")))
                        .by(give(file("a", "{'numRecords':1,'nullCount':{'n':2}}")))
                        .butNot(
                                give(
                                        file(
                                                "a",
                                                "{'numRecords':1,'nullCount':{'n':1},'minValues':{'s':'abc'},'maxValues':{'s':'ab'}}"))),
                refusal("stats-null-count")
                        .after(column(notNull("x", LONG)), column("y", struct(notNull("z", LONG))))
                        .by(give(file("a", "{'numRecords':1,'nullCount':{'x':1}}")))
                        .butNot(give(file("a", "{'numRecords':1,'nullCount':{'x':0,'y':{'z':1}}}"))),
                warning("stats-physical-names").after(MAPPED).by(give(file("a", "{'minValues':{'n':1}}"))),
                warning("stats-physical-names")
                        .after(column("x", ArrayType.of(LONG)), column("y", BINARY))
                        .by(give(file("a", "{'minValues':{'absent':1}}")))
                        .butNot(give(file("a", "{'minValues':{'n':1},'nullCount':{'x':0,'y':0}}"))));
    }

    private static Stream<RuleCase> dataChanges() {
        AddFile eightRows = file("b", "{'numRecords':8}").withDataChange(false);
        Edit addAgainAsListed =
                transaction -> transaction.addAll(transaction.scan().files().toList());
        return Stream.of(
                refusal("remove-live-beside-add")
                        .after(give(FILE))
                        .after(give(FILE.remove(), file("merged")))
                        .by(give(FILE.remove(), file("b")))
                        .by(give(FILE.remove(), file("b")), transaction -> transaction.vouchForFiles())
                        .butNot(give(file("merged").remove(), file("b")), transaction -> transaction.vouchForFiles()),
                warning("remove-not-live")
                        .after(give(FILE))
                        .by(give(file("b").remove()))
                        .butNot(give(FILE.remove())),
                warning("add-already-live")
                        .after(give(FILE))
                        .by(give(FILE.withSize(FILE.getSize() + 1)))
                        .butNot(addAgainAsListed),
                warning("data-change-mixed")
                        .after(give(FILE))
                        .by(give(FILE.remove(false), REARRANGED, file("c")))
                        .butNot(give(FILE.remove(false), REARRANGED)),
                refusal("rows-appear-unseen")
                        .after(give(FILE))
                        .after(give(FILE.remove()))
                        .by(give(FILE.withDataChange(false)))
                        .butNot(give(FILE)),
                refusal("rows-appear-unseen").after(give(FILE)).by(give(FILE.remove(true), REARRANGED)),
                refusal("rows-vanish-unseen")
                        .after(give(FILE, uncounted("b"), file("empty", "{'numRecords':0}")))
                        .by(give(FILE.remove(false)))
                        .by(give(uncounted("b").remove(false)))
                        .by(give(FILE.remove(false), file("c")))
                        .butNot(give(uncounted("empty").remove(false))),
                refusal("rearranged-rows-differ")
                        .after(VECTORS, give(without(1, 2)))
                        .by(give(without(1, 2).remove(false), REARRANGED))
                        .butNot(give(without(1, 2).remove(false), eightRows)),
                refusal("append-only")
                        .after(set("delta.appendOnly", "true"), give(FILE))
                        .by(give(FILE.remove()))
                        .by(REPLACE)
                        .by(give(FILE.remove(false)))
                        .by(give(FILE.remove(false), eightRows))
                        .by(set("delta.appendOnly", "false"), give(FILE.remove()))
                        .butNot(give(FILE.remove(false), REARRANGED)));
    }

    private static Stream<RuleCase> vectors() {
        DeletionVectorDescriptor vector = without(1).getDeletionVector().orElseThrow();
        Edit manifests = set("delta.compatibility.symlinkFormatManifest.enabled", "true");
        return Stream.of(
                refusal("vectors-without-manifests").by(VECTORS, manifests).butNot(manifests),
                refusal("remove-matches-vector")
                        .after(VECTORS, give(without(1)))
                        .by(give(FILE.remove()))
                        .by(give(without(2).remove()))
                        .butNot(give(without(1).remove())),
                refusal("vector-feature")
                        .by(give(without(1)))
                        .by(feature("deletionVectors"), give(without(1)))
                        .butNot(VECTORS, give(without(1))),
                refusal("vector-metadata-column")
                        .after(VECTORS, give(without(1)))
                        .by(column("_metadata", LONG))
                        .butNot(column("_metadata", LONG), REPLACE),
                refusal("vector-row-count")
                        .after(VECTORS)
                        .by(give(uncounted("a").withDeletionVector(vector)))
                        .by(give(file("a", "{'numRecords':0,'tightBounds':false}")
                                .withDeletionVector(vector)))
                        .butNot(give(file("a", "{'numRecords':2,'tightBounds':false}")
                                .withDeletionVector(vector))),
                refusal("vector-descriptor")
                        .after(VECTORS)
                        .by(give(without(1).withDeletionVector(vector.withOffset(1))))
                        .by(give(without(1).withDeletionVector(vector.withCardinality(2))))
                        .by(give(without(1)
                                .withDeletionVector(vector.withStorageType("p")
                                        .withPathOrInlineDv("relative.bin")
                                        .withOffset(1))))
                        .butNot(give(without(1)
                                .withDeletionVector(vector.withStorageType("p")
                                        .withPathOrInlineDv("file:/vectors/a.bin")
                                        .withOffset(1)))),
                refusal("vector-wide-bounds")
                        .after(VECTORS)
                        .by(give(FILE.withDeletionVector(vector)))
                        .butNot(give(without(1))),
                refusal("vector-shrinks")
                        .after(VECTORS, give(without(1, 2)))
                        .by(give(without(1, 2).remove(), without(3)))
                        .butNot(give(without(1, 2).remove(), without(1, 2, 3))));
    }

    private static Edit txn(String appId) {
        return give(SetTransaction.builder().appId(appId).version(1).build());
    }
}
