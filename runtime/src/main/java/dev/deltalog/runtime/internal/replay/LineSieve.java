package dev.deltalog.runtime.internal.replay;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.internal.json.JsonDocuments;
import dev.deltalog.model.internal.json.SingleActionJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds actions of a few kinds in a commit without parsing the rest. It decodes only the lines that mention a wanted name,
 * and the last line, which shows a torn file. Whenever it cannot be sure, it gives up, and the caller parses everything.
 */
final class LineSieve {
    private static final int CHUNK_BYTES = 1 << 16;
    private static final int MAX_LINE_BYTES = 1 << 22;

    // A name could also be spelled with JSON escapes.
    private static final String ESCAPE = "\\u00";

    private final List<ByteSearch> words = new ArrayList<>();
    private final List<SingleAction> found = new ArrayList<>();
    private byte[] buffer = new byte[CHUNK_BYTES];

    // The last byte that is not blank before the buffer. A closing brace also stands for the start of the file.
    private int before = '}';

    private LineSieve(List<String> names) {
        names.forEach(name -> words.add(new ByteSearch(name)));
        words.add(new ByteSearch(ESCAPE));
    }

    /** The actions with these wire names, in order, perhaps among others. Empty if the sieve gave up. */
    static Optional<List<SingleAction>> sift(InputStream bytes, List<String> names) throws IOException {
        LineSieve sieve = new LineSieve(names);
        return sieve.siftAll(bytes) ? Optional.of(sieve.found) : Optional.empty();
    }

    private boolean siftAll(InputStream bytes) throws IOException {
        int length = bytes.readNBytes(buffer, 0, buffer.length);
        while (length == buffer.length) {
            // The last line that is not blank stays behind, since it may be unfinished or the file's last.
            int kept = lineStart(lastNonBlank(length));
            if (kept == 0 && length >= MAX_LINE_BYTES) {
                return false;
            } else if (kept == 0) {
                buffer = Arrays.copyOf(buffer, 2 * length);
            } else if (decodeLines(candidateLines(kept), kept)) {
                before = byteBefore(kept);
                System.arraycopy(buffer, kept, buffer, 0, length - kept);
            } else {
                return false;
            }
            length -= kept;
            length += bytes.readNBytes(buffer, length, buffer.length - length);
        }
        SortedSet<Integer> starts = candidateLines(length);
        starts.add(lineStart(lastNonBlank(length)));
        return decodeLines(starts, length);
    }

    private SortedSet<Integer> candidateLines(int length) {
        SortedSet<Integer> starts = new TreeSet<>();
        for (ByteSearch word : words) {
            int at = word.indexIn(buffer, 0, length);
            while (at >= 0) {
                starts.add(lineStart(at));
                at = word.indexIn(buffer, lineEnd(at, length), length);
            }
        }
        return starts;
    }

    private boolean decodeLines(SortedSet<Integer> starts, int length) {
        for (int start : starts) {
            // Inside another value, an object would follow a colon, a comma or a bracket.
            if (byteBefore(start) != '}') {
                return false;
            }
            InputStream line = new ByteArrayInputStream(buffer, start, lineEnd(start, length) - start);
            try (JsonDocuments documents = JsonDocuments.open(line, "a line")) {
                found.add(documents.only(SingleActionJson.CODEC));
            } catch (DeltaLogException e) {
                return false;
            }
        }
        return true;
    }

    private int byteBefore(int position) {
        int at = lastNonBlank(position);
        return at < 0 ? before : buffer[at];
    }

    private int lastNonBlank(int end) {
        int at = end - 1;
        while (at >= 0 && (buffer[at] == ' ' || buffer[at] == '\t' || buffer[at] == '\r' || buffer[at] == '\n')) {
            at--;
        }
        return at;
    }

    private int lineStart(int position) {
        int at = position;
        while (at >= 0 && buffer[at] != '\n') {
            at--;
        }
        return at + 1;
    }

    private int lineEnd(int position, int length) {
        int at = position;
        while (at < length && buffer[at] != '\n') {
            at++;
        }
        return at;
    }
}
