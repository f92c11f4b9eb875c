package dev.deltalog.suites.simulation;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What is really stored, by absolute path. Faults and checks are the business of {@link Actor}. */
final class MemoryStore {
    /** A directory has no content. */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    record Entry(byte[] content, long modified) {
        boolean isDirectory() {
            return content == null;
        }
    }

    private final NavigableMap<String, Entry> entries = new TreeMap<>();

    static String parentOf(String path) {
        return path.substring(0, path.lastIndexOf('/'));
    }

    /** Null if there is none. */
    Entry get(String path) {
        return entries.get(path);
    }

    boolean has(String path) {
        return entries.containsKey(path);
    }

    void put(String path, byte[] content, long time) {
        entries.put(path, new Entry(content, time));
        for (String parent = parentOf(path); !parent.isEmpty() && !has(parent); parent = parentOf(parent)) {
            entries.put(parent, new Entry(null, time));
        }
    }

    /** Changes a file as a failing disk does, and so keeps its time. */
    void corrupt(String path, byte[] content) {
        entries.computeIfPresent(path, (unused, entry) -> new Entry(content, entry.modified()));
    }

    void remove(String path) {
        entries.remove(path);
    }

    /** A view of everything below a directory. */
    NavigableMap<String, Entry> below(String directory) {
        return entries.subMap(directory + "/", false, directory + "0", false);
    }

    /** In the order of the names. */
    List<Map.Entry<String, Entry>> children(String directory) {
        return below(directory).entrySet().stream()
                .filter(entry -> entry.getKey().lastIndexOf('/') == directory.length())
                .toList();
    }
}
