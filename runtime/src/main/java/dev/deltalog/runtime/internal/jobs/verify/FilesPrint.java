package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.internal.Utf8;
import dev.deltalog.runtime.internal.paths.FileKeys;
import dev.deltalog.runtime.internal.paths.Fingerprint;

/**
 * Stands for some live files, in any order: their number, and the sum of their fingerprints. If two are equal, {@link Differences}
 * would find none between their files.
 */
record FilesPrint(int count, long high, long low) {
    static final FilesPrint NONE = new FilesPrint(0, 0, 0);

    static FilesPrint of(PlainState.LiveFile file, FileKeys fileKeys) {
        StringBuilder text = new StringBuilder(256).append(file.size());
        append(text, fileKeys.canonical(file.path()));
        DeletionVectorDescriptor vector = file.vector();
        append(text, vector == null ? "" : vector.getCardinality() + " " + vector.uniqueId());
        file.setPartitionValues().forEach((column, value) -> append(append(text, column), value));
        Fingerprint print = Fingerprint.of(Utf8.escapeLoneSurrogates(text.toString()));
        return new FilesPrint(1, print.high(), print.low());
    }

    /** With a sign of -1, the other files are taken away. */
    FilesPrint plus(FilesPrint other, int sign) {
        return new FilesPrint(count + sign * other.count, high + sign * other.high, low + sign * other.low);
    }

    private static StringBuilder append(StringBuilder text, String part) {
        return text.append(' ').append(part.length()).append(' ').append(part);
    }
}
