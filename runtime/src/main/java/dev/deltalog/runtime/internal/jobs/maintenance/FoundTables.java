package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.internal.io.FileTree;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.io.concurrent.Workers;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.TableRoots;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.text.Texts;
import dev.deltalog.runtime.maintenance.TableFailure;
import dev.deltalog.runtime.maintenance.Tables;
import dev.deltalog.runtime.unity.UnityCatalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds the tables of a directory or of a catalog's schema. */
public final class FoundTables extends Tables {
    private static final int LOOK_UPS_AT_ONCE = 8;

    private final Map<String, DeltaLog> logs = Collections.synchronizedMap(new TreeMap<>());
    private final Map<String, TableFailure> failures = Collections.synchronizedMap(new TreeMap<>());

    private FoundTables() {}

    private record Directory(String path, boolean isInTable) {}

    public static Tables below(Configuration configuration, String root, DeltaLogOptions options) {
        TableContext top = DeltaLogImpl.tableOf(DeltaLog.forTable(configuration, root, options));
        FileTree tree = GarbageSearch.treeOf(top);
        FoundTables found = new FoundTables();
        Consumer<Path> open = table -> found.logs.put(
                Secrets.hidePasswords(table.toString()), DeltaLog.forTable(configuration, table, options));
        List<Directory> level = look(tree, new Directory("", false), open);
        if (level.isEmpty() && found.logs.isEmpty() && !top.storage().exists(top.root())) {
            throw new TableNotFoundException(top.root() + " does not exist");
        }
        while (!level.isEmpty()) {
            level = top
                    .workers()
                    .map(level, directory -> {
                        try {
                            return look(tree, directory, open);
                        } catch (DeltaLogException e) {
                            found.fail(
                                    TreeEntry.locate(top.root(), directory.path())
                                            .toString(),
                                    e);
                            return List.<Directory>of();
                        }
                    })
                    .stream()
                    .flatMap(List::stream)
                    .toList();
        }
        return found;
    }

    /** Opens the directory if it is a table, and gives those in it that may hold more. */
    private static List<Directory> look(FileTree tree, Directory directory, Consumer<Path> open) {
        List<TreeEntry> children = new ArrayList<>();
        tree.listOnly(directory.path(), entry -> {
            if (entry.kind() != TreeEntry.Kind.FILE) {
                children.add(entry);
            }
        });
        boolean isTable = children.stream().anyMatch(child -> child.name().equals(TableRoots.LOG_DIRECTORY));
        if (isTable) {
            open.accept(TreeEntry.locate(tree.root(), directory.path()));
        }
        boolean isInTable = isTable || directory.isInTable();
        children.removeIf(child -> child.name().startsWith(".")
                || (isInTable && (child.name().startsWith("_") || child.name().contains("="))));
        for (TreeEntry child : children) {
            if (!isInTable
                    && child.kind() == TreeEntry.Kind.OTHER
                    && child.name().chars().anyMatch(c -> c > 127)) {
                throw IoFailures.cannot(
                        "list " + Texts.quote(child.path()), new IOException("this locale cannot spell its name"));
            }
        }
        return children.stream()
                .filter(child -> child.kind() == TreeEntry.Kind.DIRECTORY)
                .map(child -> new Directory(child.path(), isInTable))
                .toList();
    }

    public static Tables in(UnityCatalog catalog, String schema) {
        FoundTables found = new FoundTables();
        var unused = new Workers(LOOK_UPS_AT_ONCE, null).map(catalog.tableNames(schema), name -> {
            try {
                found.logs.put(name, catalog.table(name).log());
            } catch (DeltaLogException e) {
                found.fail(name, e);
            }
            return name;
        });
        return found;
    }

    private void fail(String location, DeltaLogException cause) {
        failures.put(location, TableFailure.of(location, cause));
    }

    @Override
    public Map<String, DeltaLog> getLogs() {
        return Collections.unmodifiableMap(logs);
    }

    @Override
    public List<TableFailure> getFailures() {
        return List.copyOf(failures.values());
    }
}
