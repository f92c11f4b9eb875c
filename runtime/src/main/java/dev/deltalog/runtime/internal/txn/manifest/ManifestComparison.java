package dev.deltalog.runtime.internal.txn.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.FileTree;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.text.Texts;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The manifests that one version should have, beside those in storage. Lines beyond a share of the heap go to a temporary file. */
final class ManifestComparison implements AutoCloseable {
    private final TableContext table;
    private final FileTree tree;
    private final SpillFile spill;
    private final Map<String, Manifest> byDirectory = new TreeMap<>();
    private long heldBytes;

    private final class Manifest {
        final String file;
        final List<Supplier<byte[]>> spilled = new ArrayList<>();
        StringBuilder held = new StringBuilder();

        /** The sum of the lines' hashes. Empty if there should be no such file. */
        OptionalLong wanted = OptionalLong.empty();

        OptionalLong stored = OptionalLong.empty();

        Manifest(String directory) {
            this.file = TreeEntry.join(directory, ManifestFormat.FILE);
        }

        Path location() {
            return TreeEntry.locate(tree.root(), file);
        }

        boolean isStale() {
            return !wanted.equals(stored);
        }

        void spillHeld() {
            if (!held.isEmpty()) {
                spilled.add(spill.write(held.toString().getBytes(UTF_8)));
                held = new StringBuilder();
            }
        }

        void writeTo(OutputStream out) throws IOException {
            for (Supplier<byte[]> block : spilled) {
                out.write(block.get());
            }
            out.write(held.toString().getBytes(UTF_8));
        }
    }

    private ManifestComparison(TableContext table) {
        this.table = table;
        this.spill = SpillFile.forActions(table.budget());
        this.tree = new FileTree(table.storage(), table.workers(), ManifestFormat.folderOf(table));
    }

    /**
     * Reads the live files and the stored manifests.
     *
     * @param directories the partitions to compare, or null for all
     * @throws UnsupportedTableException if readers of manifests would get wrong rows
     */
    static ManifestComparison of(TableState state, @Nullable Set<String> directories) {
        ManifestComparison comparison = new ManifestComparison(state.table());
        try {
            comparison.readLiveFiles(state, directories);
            comparison.readStored(directories);
            return comparison;
        } catch (RuntimeException e) {
            comparison.close();
            throw e;
        }
    }

    /** The directories whose manifest is wrong, is missing, or should not be there. */
    Set<String> staleDirectories() {
        return stale().map(manifest -> TreeEntry.parentOf(manifest.file))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** By how much {@link #mend} changes the sum of all lines' hashes. */
    long difference() {
        return stale().mapToLong(manifest -> manifest.wanted.orElse(0) - manifest.stored.orElse(0))
                .sum();
    }

    void mend() {
        table.workers().map(stale().toList(), manifest -> {
            if (manifest.wanted.isPresent()) {
                table.storage().overwrite(manifest.location(), manifest::writeTo);
            } else {
                table.storage().delete(manifest.location());
            }
            return manifest;
        });
        // A metastore would take an empty directory for a partition. The deepest go first.
        List<String> emptied = stale().filter(manifest -> manifest.wanted.isEmpty())
                .map(manifest -> manifest.file)
                .toList();
        while (!emptied.isEmpty()) {
            emptied = emptied.stream()
                    .map(TreeEntry::parentOf)
                    .filter(parent -> !parent.isEmpty())
                    .distinct()
                    .toList();
            tree.deleteEmptyDirectories(emptied);
        }
    }

    @Override
    public void close() {
        spill.close();
    }

    private Stream<Manifest> stale() {
        return byDirectory.values().stream().filter(Manifest::isStale);
    }

    private Manifest manifestOf(String directory) {
        return byDirectory.computeIfAbsent(directory, Manifest::new);
    }

    private void readLiveFiles(TableState state, @Nullable Set<String> directories) {
        if (new TableDefinition(state.protocol(), state.metadata()).isMapped()) {
            throw refusal("it uses column mapping, and their readers do not know physical names");
        }
        if (state.metadata().getPartitionColumns().isEmpty()) {
            manifestOf("").wanted = OptionalLong.of(0);
        }
        ManifestFormat format = new ManifestFormat(state);
        FileFilter filter =
                directories == null ? null : format.filter(directories).orElse(null);
        Cursors.forEach(state.adds(new AddQuery(filter, false)), file -> {
            String directory = format.directory(file.getPartitionValues());
            if (directories == null || directories.contains(directory)) {
                add(manifestOf(directory), file, format.line(file));
            }
        });
    }

    private void add(Manifest manifest, AddFile file, String line) {
        if (file.getDeletionVector().isPresent()) {
            throw refusal(Texts.quote(file.getPath())
                    + " has a deletion vector, and their readers would see the deleted rows");
        }
        if (line.contains("\n") || line.contains("\r")) {
            throw refusal("the location of " + Texts.quote(file.getPath()) + " has a line break");
        }
        manifest.wanted = OptionalLong.of(manifest.wanted.orElse(0) + ManifestFormat.hash(line));
        manifest.held.append(line).append('\n');
        // A builder may have twice the room that it uses, and two bytes for a character.
        heldBytes += 4L * line.length();
        if (heldBytes > spill.thresholdBytes()) {
            byDirectory.values().forEach(Manifest::spillHeld);
            heldBytes = 0;
        }
    }

    private void readStored(@Nullable Set<String> directories) {
        if (directories != null) {
            directories.forEach(this::manifestOf);
        } else {
            tree.walk(directory -> directory.name().contains("="), entry -> {
                if (entry.kind() == TreeEntry.Kind.FILE && entry.name().equals(ManifestFormat.FILE)) {
                    manifestOf(entry.parent());
                }
            });
        }
        table.workers()
                .map(List.copyOf(byDirectory.values()), manifest -> manifest.stored = sumOf(manifest.location()));
    }

    private OptionalLong sumOf(Path file) {
        Optional<InputStream> opened = table.storage().openIfPresent(file);
        if (opened.isEmpty()) {
            return OptionalLong.empty();
        }
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(opened.get(), UTF_8))) {
            long sum = 0;
            for (String line; (line = lines.readLine()) != null; ) {
                sum += ManifestFormat.hash(line);
            }
            return OptionalLong.of(sum);
        } catch (IOException e) {
            if (e instanceof FileNotFoundException || IoFailures.wasReplaced(e)) {
                // Another writer is at work, and nothing is known of what it wrote. This sum matches no lines.
                return OptionalLong.of(-1);
            }
            throw IoFailures.cannot("read " + file, e);
        }
    }

    private UnsupportedTableException refusal(String reason) {
        return new UnsupportedTableException(
                table.root() + " cannot have symlink manifests: " + reason + ". Change that, or set "
                        + TableProperty.SYMLINK_MANIFEST + " to false and delete " + ManifestFormat.FOLDER);
    }
}
