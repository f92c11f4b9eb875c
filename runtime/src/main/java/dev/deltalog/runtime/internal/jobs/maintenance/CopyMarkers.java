package dev.deltalog.runtime.internal.jobs.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKeys;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the deep clones of one source have noted in a target's marker folder, so that a later run knows what is its own. Each note is
 * written before the deed. This is a stored format.
 *
 * <ul>
 *   <li>{@code copy-SOURCE-claim-UUID} has a line for each file that a run is about to create: a stamp, a space and the logged path.
 *   <li>{@code copy-SOURCE-made-DIGEST} is empty, and stands for the files and the definition that a run commits. Unlike a commit,
 *       it outlasts the clean-up of the log.
 * </ul>
 */
final class CopyMarkers {
    private final MarkerFolder folder;
    private final String prefix;
    private final List<String> claims = new ArrayList<>();

    /** From the path of each file that is claimed or live, to its stamp. */
    private final FingerprintTable own = new FingerprintTable(1);

    CopyMarkers(TableState source, TableContext target) {
        this.folder = MarkerFolder.of(target, target.root());
        // A table that was copied by hand has the id of its original, and one that was made again has its place.
        String identity = source.metadata().getId() + "\n"
                + LogPaths.absolute(source.table().root());
        this.prefix = "copy-" + UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)) + "-";
        folder.list().stream()
                .filter(file -> file.name().startsWith(prefix + "claim-"))
                .forEach(this::readClaim);
    }

    MarkerFolder folder() {
        return folder;
    }

    boolean hasClaims() {
        return !claims.isEmpty();
    }

    /** Whether a run has put a file at this path from the root. */
    boolean owns(String path) {
        return own.contains(Fingerprint.of(path));
    }

    /** Whether a run has put this very file there. */
    boolean owns(CopiedFile file) {
        return own.get(Fingerprint.of(file.path()))
                .filter(stamp -> stamp[0] == file.stamp())
                .isPresent();
    }

    void claim(List<CopiedFile> files) {
        if (!files.isEmpty()) {
            String name = prefix + "claim-" + UUID.randomUUID();
            claims.add(name);
            folder.write(
                    name,
                    files.stream()
                            .map(file -> file.stamp() + " " + LogPaths.encode(file.path()) + "\n")
                            .collect(Collectors.joining()));
            files.forEach(this::note);
        }
    }

    /** For when the log names the files. */
    void releaseClaims() {
        claims.forEach(folder::release);
    }

    /** Whether a run left the table as it is. Its files then count as owned. */
    boolean recognize(TableState target) {
        try (Stream<AddFile> live = Cursors.stream(target.adds(new AddQuery(null, false)))) {
            String name = madeName(
                    target.metadata(),
                    live,
                    file -> CopiedFile.of(file, target.table()).forEach(this::note));
            return folder.storage().stat(folder.path(name)).isPresent();
        }
    }

    void announce(Metadata metadata, Stream<AddFile> files) {
        folder.write(madeName(metadata, files, file -> {}), "");
    }

    /** The digest is a sum, so the order of the files does not matter. */
    private String madeName(Metadata metadata, Stream<AddFile> files, Consumer<AddFile> observer) {
        // A commit stamps the log's properties itself, and a run may be killed while it has lifted append-only.
        Metadata lasting = TableProperty.APPEND_ONLY.unset(
                LogProperties.copy(Metadata.builder().schemaString("").build(), metadata));
        long definition = Fingerprint.of(String.join(
                        "\n",
                        lasting.getId(),
                        lasting.getSchemaString().orElse(""),
                        lasting.getDescription().orElse(""),
                        lasting.getPartitionColumns().toString(),
                        new TreeMap<>(lasting.getConfiguration()).toString()))
                .low();
        long sum = files.mapToLong(file -> {
                    observer.accept(file);
                    return Fingerprint.of(file.getPath() + "\n"
                                    + file.getDeletionVector()
                                            .map(DeletionVectorDescriptor::uniqueId)
                                            .orElse(""))
                            .low();
                })
                .sum();
        return prefix + "made-" + HexFormat.of().toHexDigits(definition + sum);
    }

    private void note(CopiedFile file) {
        own.add(Fingerprint.of(file.path()), file.stamp());
    }

    private void readClaim(StoredFile file) {
        try (InputStream in = folder.storage().open(file)) {
            new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split(" ", 2))
                    .forEach(parts ->
                            note(new CopiedFile(FileKeys.LOCAL.canonical(parts[1]), Long.parseLong(parts[0]))));
            claims.add(file.name());
        } catch (IOException e) {
            throw IoFailures.reading(file, e);
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw new CorruptLogException(file + " is no list of files. Delete it, and what the killed clone left", e);
        }
    }
}
