package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.footer.FileDescriber;
import dev.deltalog.runtime.internal.footer.FileSchemas;
import dev.deltalog.runtime.internal.footer.HivePartitions;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.parquet.format.ParquetFormatException;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.rules.ColumnMappingRules;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a directory's footers, which fills a transaction on the guess that the table has a certain schema. No footer is
 * kept, so a wrong guess costs a second pass, and a right one no memory.
 */
final class ConvertedFiles {
    /** How many footers are read before their adds are handed on. */
    private static final int PAGE = 2048;

    final Transaction transaction;
    final FileTally added = new FileTally();
    final FilesWithoutBounds withoutBounds = new FilesWithoutBounds();
    final FileTally empty = new FileTally();

    /** The first warning about a file. */
    Optional<String> hazard = Optional.empty();

    private final TableContext table;
    private final StructType partitionSchema;
    private final StructType guess;
    private final FileDescriber describer;
    private StructType found;

    /** {@code add} is null if the file's schema goes beyond the guess. */
    private record Examined(
            TreeEntry entry,
            StructType schema,
            long rows,
            @Nullable AddFile add,
            List<String> hazards) {}

    private ConvertedFiles(
            DeltaLog log, Footer first, StructType guess, StructType partitionSchema, Map<String, String> properties) {
        this.table = DeltaLogImpl.tableOf(log);
        this.partitionSchema = partitionSchema;
        this.guess = guess;
        this.found = guess;
        this.transaction = createTable(
                log,
                first,
                Metadata.builder()
                        .schemaString(tableSchema().toJson())
                        .partitionColumns(partitionSchema.fieldNames())
                        .configuration(StringMap.copyOf(properties))
                        .build());
        this.describer = new FileDescriber(table.root(), transaction.getProtocol(), transaction.getMetadata());
    }

    /** Under column mapping, which a name or the caller may ask for, columns keep the names and ids that the files give them. */
    private static Transaction createTable(DeltaLog log, Footer first, Metadata metadata) {
        TableProperty mode = TableProperty.COLUMN_MAPPING_MODE;
        Transaction plain = log.createTable(metadata);
        TableDefinition definition = TableDefinition.of(metadata);
        boolean needsMapping =
                !mode.isSet(plain.getMetadata()) && definition.fields().anyMatch(ColumnMappingRules::needsMapping);
        if (!needsMapping && !Feature.COLUMN_MAPPING.isUsedBy(plain.getMetadata())) {
            return plain;
        }
        TransactionImpl.pendingOf(plain).release();
        Function<List<String>, Optional<Long>> idAt = FileSchemas.fieldIds(first);
        Metadata mapped = definition.withFields(column -> {
            StructField field = column.field();
            return idAt.apply(column.path())
                    .map(id -> field.withColumnMapping(id, field.getName()))
                    .orElseGet(() -> field.withMetadata(FieldKeys.PHYSICAL_NAME, JsonValue.of(field.getName())));
        });
        return log.createTable(needsMapping ? mode.set(mapped, "name") : mapped);
    }

    /** There must be a file. */
    static ConvertedFiles read(
            DeltaLog log,
            List<TreeEntry> files,
            StructType partitionSchema,
            Map<String, String> properties,
            JobRun run) {
        Footer first = footer(DeltaLogImpl.tableOf(log), files.get(0));
        StructType guess = FileSchemas.of(first, partitionSchema);
        while (true) {
            ConvertedFiles pass = new ConvertedFiles(log, first, guess, partitionSchema, properties);
            boolean complete = false;
            try {
                pass.readAll(files, run.step("reading footers", Optional.of((long) files.size())));
                complete = pass.found.equals(guess);
            } finally {
                if (!complete) {
                    TransactionImpl.pendingOf(pass.transaction).release();
                }
            }
            if (complete) {
                return pass;
            }
            guess = pass.found;
        }
    }

    private StructType tableSchema() {
        return StructType.of(Stream.concat(
                        guess.getFields().stream(),
                        partitionSchema.getFields().stream()
                                .filter(field -> !guess.getFields().contains(field)))
                .toList());
    }

    private static Footer footer(TableContext table, TreeEntry file) {
        try {
            return Footer.read(table.storage(), file.toStoredFile(table.root()));
        } catch (DeltaLogException e) {
            throw e.getCause() instanceof ParquetFormatException
                    ? new DeltaLogException(
                            e.getMessage() + ". If it is not a data file, move it out of the directory,"
                                    + " or start its name with _, which a conversion and a vacuum pass over",
                            e)
                    : e;
        }
    }

    private void readAll(List<TreeEntry> files, LongConsumer progress) {
        for (int start = 0; start < files.size(); start += PAGE) {
            List<TreeEntry> page = files.subList(start, Math.min(files.size(), start + PAGE));
            table.workers().map(page, file -> examine(file, progress)).forEach(this::take);
        }
    }

    private Examined examine(TreeEntry file, LongConsumer progress) {
        Footer footer = footer(table, file);
        StringMap partition = HivePartitions.exactly(describer.partitionColumns(), file.parent(), footer.file());
        StructType merged = FileSchemas.merge(guess, FileSchemas.of(footer, partitionSchema), footer.file());
        progress.accept(1);
        List<String> hazards = new ArrayList<>();
        if (!merged.equals(guess)) {
            return new Examined(file, merged, footer.rowCount(), null, hazards);
        }
        AddFile add = describer.describe(footer, partition, hazards::add);
        if (footer.rowCount() > 0) {
            describer
                    .whyNoBounds(add, () -> footer)
                    .ifPresent(reason -> withoutBounds.add(reason, file.path(), file.size()));
        }
        return new Examined(file, guess, footer.rowCount(), add, hazards);
    }

    private void take(Examined file) {
        TreeEntry entry = file.entry();
        if (file.add() == null) {
            found = FileSchemas.merge(found, file.schema(), entry.toStoredFile(table.root()));
        } else if (file.rows() == 0) {
            empty.add(entry.path(), entry.size());
        } else {
            transaction.add(file.add());
            hazard = hazard.or(() -> file.hazards().stream().findFirst());
            added.add(entry.path(), entry.size());
        }
    }
}
