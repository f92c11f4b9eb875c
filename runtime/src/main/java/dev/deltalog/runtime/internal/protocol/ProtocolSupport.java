package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The rules by which reading and writing are refused. */
public final class ProtocolSupport {
    /** The command line replaces the call with its own option. */
    public static final String HOW_TO_UPGRADE = "Raise the protocol with upgradeProtocol()";

    private ProtocolSupport() {}

    /** Names the protocol's form too, since Delta Spark ignores a dormant feature only under a legacy version. */
    public static String describeLack(Feature feature, Protocol protocol) {
        return "needs the table feature " + feature + ", which the protocol lacks"
                + (protocol.getWriterFeatures().isPresent() ? " in its lists. " : ". ") + HOW_TO_UPGRADE;
    }

    public static boolean isCatalogManaged(Protocol protocol) {
        return Feature.CATALOG_MANAGED.isSupported(protocol);
    }

    /** Fails unless the table's files can be listed. */
    public static void checkReadable(Protocol protocol, Metadata metadata, boolean hasCatalog) {
        String refusal = "Cannot list the table's files";
        checkKnownToReaders(refusal, protocol);
        // No legacy version implies the features below, and their registry is slow to load in a new JVM.
        if (protocol.getReaderFeatures().isEmpty()) {
            return;
        }
        if (isCatalogManaged(protocol) && !hasCatalog) {
            throw new UnsupportedTableException(refusal
                    + ": the table is managed by a catalog, and none was given (feature catalogManaged)."
                    + " Open it with its catalog");
        }
        if (Feature.TYPE_WIDENING.isSupported(protocol)) {
            TypeWidening.illegalChanges(new TableDefinition(protocol, metadata))
                    .findFirst()
                    .ifPresent(change -> {
                        throw new UnsupportedTableException(refusal + ": " + change);
                    });
        }
    }

    /** Fails unless a reader of rows with these features, by their {@link #wireNames}, can read the table. */
    public static void checkImplemented(String refusal, Protocol protocol, Set<String> implemented) {
        checkKnownToReaders(refusal, protocol);
        List<Feature> lacking = Stream.of(Feature.values())
                .filter(feature -> feature.bindsRowReaders()
                        && feature.isSupported(protocol)
                        && !implemented.contains(feature.wireName()))
                .toList();
        if (!lacking.isEmpty()) {
            throw new UnsupportedTableException(refusal + ": its protocol (reader version "
                    + protocol.getMinReaderVersion() + ") needs the reader features " + lacking
                    + ", but withReaderFeatures names only " + implemented);
        }
    }

    /** The features under their own names, sorted. Fails on a name that is unknown. */
    public static Set<String> wireNames(Set<String> features) {
        Set<String> names = new TreeSet<>();
        for (String name : features) {
            names.add(
                    Feature.named(name).orElseThrow(() -> unknownFeature(name)).wireName());
        }
        return Collections.unmodifiableSet(names);
    }

    /** Fails unless every version and feature is known. Whether a catalog is at hand is the caller's to check. */
    public static void checkWritable(Protocol protocol) {
        String refusal = "Cannot write to the table";
        checkKnown(refusal, "reader", protocol.getMinReaderVersion(), Feature.LISTING_READER);
        checkKnown(refusal, "writer", protocol.getMinWriterVersion(), Feature.LISTING_WRITER);
        checkKnown(refusal, "reader", protocol.getReaderFeatures());
        checkKnown(refusal, "writer", protocol.getWriterFeatures());
    }

    /** The ways in which a protocol breaks the specification. */
    public static List<String> faults(Protocol protocol) {
        List<String> faults = new ArrayList<>();
        int reader = protocol.getMinReaderVersion();
        int writer = protocol.getMinWriterVersion();
        require(faults, reader >= 1 && writer >= 1, "versions start at 1");
        require(
                faults,
                protocol.getReaderFeatures().isPresent() == (reader == Feature.LISTING_READER),
                "readerFeatures must be present at reader version 3, and only there");
        require(
                faults,
                protocol.getWriterFeatures().isPresent() == (writer == Feature.LISTING_WRITER),
                "writerFeatures must be present at writer version 7, and only there");
        require(
                faults,
                reader < Feature.LISTING_READER || writer == Feature.LISTING_WRITER,
                "reader version 3 needs writer version 7");
        for (Feature feature : Feature.values()) {
            checkListing(faults, protocol, feature);
        }
        return faults;
    }

    /** The active features that put duties on rows, by name, sorted. */
    public static Set<String> rowDuties(Protocol protocol, Metadata metadata) {
        Set<String> duties = new TreeSet<>();
        for (Feature feature : Feature.values()) {
            if (feature.rowDuty().isPresent() && feature.isActive(protocol, metadata)) {
                duties.add(feature.wireName());
            }
        }
        return duties;
    }

    private static DeltaLogException unknownFeature(String name) {
        List<String> known = Stream.of(Feature.values())
                .filter(Feature::bindsRowReaders)
                .map(Feature::wireName)
                .toList();
        return new DeltaLogException("Unknown table feature " + Texts.quote(name)
                + Texts.nearest(name, known)
                        .map(nearest -> "; did you mean " + Texts.quote(nearest) + "?")
                        .orElse("; a reader of rows may implement " + known));
    }

    private static void checkKnownToReaders(String refusal, Protocol protocol) {
        checkKnown(refusal, "reader", protocol.getMinReaderVersion(), Feature.LISTING_READER);
        checkKnown(refusal, "reader", protocol.getReaderFeatures());
    }

    private static void checkListing(List<String> faults, Protocol protocol, Feature feature) {
        String name = feature.wireName();
        boolean readers = feature.isSupportedForReaders(protocol);
        boolean writers = feature.isSupportedForWriters(protocol);
        if (protocol.getReaderFeatures().isPresent() && readers) {
            require(faults, feature.bindsReaders(), name + " is not a reader feature");
            require(faults, writers, name + " is in readerFeatures, so it must be in writerFeatures");
        }
        if (protocol.getWriterFeatures().isPresent() && writers) {
            require(
                    faults,
                    readers || !feature.bindsReaders(),
                    name + " binds readers, so the reader's side must support it");
            for (Feature needed : feature.spec().dependencies) {
                // Spark adds the vacuum check to catalog-managed tables, but the specification does not ask for it.
                require(
                        faults,
                        needed.isSupported(protocol) || needed == Feature.VACUUM_PROTOCOL_CHECK,
                        name + " needs the feature " + needed.wireName());
            }
        }
    }

    private static void checkKnown(String refusal, String side, int version, int highest) {
        if (version > highest) {
            throw new UnsupportedTableException(refusal + ": " + side + " version " + version
                    + " is unknown; this library knows versions up to " + highest);
        }
    }

    private static void checkKnown(String refusal, String side, Optional<List<String>> listed) {
        List<String> unknown = new ArrayList<>();
        for (String name : listed.orElse(List.of())) {
            if (Feature.named(name).isEmpty()) {
                unknown.add(name);
            }
        }
        if (!unknown.isEmpty()) {
            String subject =
                    unknown.size() == 1 ? " feature " + unknown.get(0) + " is" : " features " + unknown + " are";
            throw new UnsupportedTableException(refusal + ": " + side + subject + " unknown to this library");
        }
    }

    private static void require(List<String> faults, boolean holds, String rule) {
        if (!holds) {
            faults.add(rule);
        }
    }
}
