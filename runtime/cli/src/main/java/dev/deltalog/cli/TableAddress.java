package dev.deltalog.cli;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.unity.UnityCatalog;
import dev.deltalog.runtime.unity.UnityTable;
import org.jspecify.annotations.Nullable;

/** Where a command finds its table: at a path, or under a name in a catalog. It prints as a message should name it. */
sealed interface TableAddress {
    DeltaLog log();

    boolean exists();

    Transaction create(Metadata metadata);

    /** Follows a commit that changed the metadata or the protocol. That commit stands, so a failure is a warning. */
    default void definitionChanged(Terminal terminal) {}

    record AtPath(DeltaLog log) implements TableAddress {
        @Override
        public boolean exists() {
            return log.exists();
        }

        @Override
        public Transaction create(Metadata metadata) {
            return log.createTable(metadata);
        }

        @Override
        public String toString() {
            return log.getTableRoot().toString();
        }
    }

    final class InCatalog implements TableAddress {
        private final UnityCatalog catalog;
        private final String name;
        private @Nullable UnityTable found;

        InCatalog(UnityCatalog catalog, String name) {
            this.catalog = catalog;
            this.name = name;
        }

        private UnityTable table() {
            if (found == null) {
                found = catalog.table(name);
            }
            return found;
        }

        @Override
        public DeltaLog log() {
            return table().log();
        }

        @Override
        public boolean exists() {
            try {
                table();
                return true;
            } catch (TableNotFoundException e) {
                return false;
            }
        }

        @Override
        public Transaction create(Metadata metadata) {
            return catalog.stageTable(name).create(metadata);
        }

        @Override
        public void definitionChanged(Terminal terminal) {
            try {
                // A table that was not looked up has just been created, with its entry.
                if (found != null) {
                    found.updateEntry();
                }
            } catch (DeltaLogException e) {
                terminal.error("warning: the catalog still shows the table as it was. " + e.getMessage());
            }
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
