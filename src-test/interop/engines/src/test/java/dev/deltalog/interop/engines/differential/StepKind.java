package dev.deltalog.interop.engines.differential;

import dev.deltalog.interop.engines.differential.ColumnSteps.AddColumn;
import dev.deltalog.interop.engines.differential.ColumnSteps.ChangeType;
import dev.deltalog.interop.engines.differential.ColumnSteps.DropColumn;
import dev.deltalog.interop.engines.differential.ColumnSteps.RenameColumn;
import dev.deltalog.interop.engines.differential.ColumnSteps.SetDefault;
import dev.deltalog.interop.engines.differential.ColumnSteps.SetNullable;
import dev.deltalog.interop.engines.differential.LogSteps.Checkpoint;
import dev.deltalog.interop.engines.differential.LogSteps.CompactLog;
import dev.deltalog.interop.engines.differential.RowSteps.Append;
import dev.deltalog.interop.engines.differential.RowSteps.DeleteFile;
import dev.deltalog.interop.engines.differential.RowSteps.DeleteRow;
import dev.deltalog.interop.engines.differential.RowSteps.Optimize;
import dev.deltalog.interop.engines.differential.RowSteps.ReplaceWhere;
import dev.deltalog.interop.engines.differential.TableSteps.AddConstraint;
import dev.deltalog.interop.engines.differential.TableSteps.AddFeature;
import dev.deltalog.interop.engines.differential.TableSteps.ClusterBy;
import dev.deltalog.interop.engines.differential.TableSteps.SetProperties;
import dev.deltalog.interop.engines.differential.TableSteps.UnsetProperty;
import dev.deltalog.interop.engines.differential.TableSteps.WithoutUpgrade;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The kinds of step, how often each is drawn, and how. */
enum StepKind {
    APPEND(
            13,
            (samples, table) -> new Append(
                    samples.freshIds(),
                    samples.between(1, 4),
                    samples.oneIn(2) ? AddStyle.USUAL : samples.pick(List.of(AddStyle.values())))),
    REGISTER(7, (samples, table) -> new RowSteps.Register(samples.freshIds(), samples.between(1, 4))),
    DELETE_FILE(5, (samples, table) -> new DeleteFile(samples.id(table), samples.oneIn(2))),
    DELETE_ROW(8, (samples, table) -> new DeleteRow(samples.id(table), samples.oneIn(3))),
    REPLACE_WHERE(3, (samples, table) -> new ReplaceWhere(samples.freshIds())),
    OPTIMIZE(3, (samples, table) -> new Optimize()),
    OPTIMIZE_ROWS(20, (samples, table) -> new OptimizeRows(samples.oneIn(2))),
    REWRITE_BINS(2, (samples, table) -> new RepairSteps.RewriteBins()),
    REPAIR(3, (samples, table) -> new RepairSteps.LoseFile(samples.id(table))),
    CHECKPOINT(4, (samples, table) -> new Checkpoint()),
    REVERT(5, (samples, table) -> new CorrectionSteps.RevertCommit(samples.between(0, 2))),
    ANALYZE(3, (samples, table) -> new CorrectionSteps.AnalyzeFiles()),
    COMPACT_LOG(2, (samples, table) -> new CompactLog(samples.between(2, 4))),
    REPLACE_TABLE(2, (samples, table) -> samples.definition()),
    RESTORE(4, (samples, table) -> new UndoSteps.RestoreVersion(samples.between(1, 8))),
    CLONE(1, (samples, table) -> new UndoSteps.CloneVersion(samples.between(0, 3))),
    DEEP_CLONE(2, (samples, table) -> new DeepCloneStep(samples.between(0, 8))),
    VACUUM(2, (samples, table) -> new LogSteps.VacuumCopy(samples.oneIn(2))),
    SET_PROPERTY(16, (samples, table) -> new SetProperties(PropertySamples.any(samples, table.schema()))),
    UNSET_PROPERTY(
            3,
            (samples, table) -> new UnsetProperty(samples.pick(Stream.concat(
                            Stream.of("absent"),
                            table.metadata().getConfiguration().keySet().stream()
                                    .sorted())
                    .toList()))),
    ADD_FEATURE(5, (samples, table) -> new AddFeature(samples.pick(PropertySamples.FEATURES))),
    DROP_FEATURE(
            5,
            (samples, table) -> new TableSteps.RemoveFeature(samples.pick(Stream.concat(
                            Stream.of("deletionVectors"), table.log().snapshot().getFeatures().getSupported().stream())
                    .toList()))),
    ADD_CONSTRAINT(
            4,
            (samples, table) ->
                    new AddConstraint(samples.pick(List.of("one", "two", "Three")), samples.condition(table.schema()))),
    CLUSTER_BY(
            3, (samples, table) -> new ClusterBy(samples.oneIn(5) ? List.of() : samples.operands(table.schema(), 2))),
    ADD_COLUMN(6, (samples, table) -> new AddColumn(Column.ROOT, samples.field(table.schema()))),
    ADD_NESTED_COLUMN(
            6, (samples, table) -> new AddColumn(samples.column(table.schema()), samples.field(table.schema()))),
    DROP_COLUMN(6, (samples, table) -> new DropColumn(samples.column(table.schema()))),
    RENAME_COLUMN(8, (samples, table) -> new RenameColumn(samples.column(table.schema()), samples.name())),
    CHANGE_TYPE(7, (samples, table) -> {
        Column column = samples.column(table.schema());
        return new ChangeType(
                column,
                samples.wider(
                        column.in(table.schema()).map(StructField::getType).orElse(PrimitiveType.VOID)));
    }),
    SET_NULLABLE(3, (samples, table) -> new SetNullable(samples.column(table.schema()), samples.oneIn(2))),
    SET_DEFAULT(2, (samples, table) -> new SetDefault(samples.column(table.schema()), "NULL")),
    WITHOUT_UPGRADE(
            8,
            (samples, table) -> new WithoutUpgrade(samples.pick(
                            List.of(SET_PROPERTY, SET_PROPERTY, ADD_COLUMN, ADD_CONSTRAINT, SET_DEFAULT, REPLACE_TABLE))
                    .draw
                    .apply(samples, table)));

    private final int weight;

    @SuppressWarnings("ImmutableEnumChecker")
    private final BiFunction<Samples, Table, Step> draw;

    StepKind(int weight, BiFunction<Samples, Table, Step> draw) {
        this.weight = weight;
        this.draw = draw;
    }

    /** A step for the table as it is now. */
    static Step next(Samples samples, Table table) {
        if (!table.log().exists()) {
            return samples.definition();
        }
        List<StepKind> kinds = Stream.of(values())
                .flatMap(kind -> Collections.nCopies(kind.weight, kind).stream())
                .toList();
        return Stream.generate(() -> samples.pick(kinds).draw.apply(samples, table))
                .filter(step -> step.fits(table))
                .findFirst()
                .orElseThrow();
    }
}
