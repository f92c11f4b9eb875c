package dev.deltalog.runtime.internal.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.io.SpillFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * File actions as bytes that only this process reads, for where many must wait in little memory or in a temporary file. JSON takes
 * several times as long, so the usual fields are written as they are. An action that has more than those follows as JSON, without its
 * path and statistics, so a field that is not named here is kept too.
 */
public final class PackedActions {
    private static final String NO_PATH = "-";

    private static final int ADD = 1;
    private static final int REMOVE = 2;
    private static final int DATA_CHANGE = 4;
    private static final int EXTENDED = 8;

    /** In the place of a length. */
    private static final int ABSENT = -1;

    /** In the place of a length that does not fit in a byte. */
    private static final byte LONG_LENGTH = Byte.MIN_VALUE;

    private ByteBuffer out = ByteBuffer.allocate(0);

    /** Appends an action, for {@link #read}. */
    public PackedActions add(FileAction action) {
        if (action instanceof AddFile add) {
            putAdd(add);
        } else if (action instanceof RemoveFile remove) {
            putRemove(remove);
        } else {
            room(1).put((byte) 0);
            putText(ActionJson.write(action));
        }
        return this;
    }

    /** Appends a number, for {@link ByteBuffer#getLong()}. */
    public PackedActions add(long number) {
        room(Long.BYTES).putLong(number);
        return this;
    }

    /** What was appended since the last call. */
    public byte[] take() {
        byte[] bytes = Arrays.copyOf(out.array(), out.position());
        out.clear();
        return bytes;
    }

    /** How many bytes {@link #take} would give. */
    public int size() {
        return out.position();
    }

    /** As {@link #take}, to a file and without a copy. Gives the position in the file. */
    public long moveTo(SpillFile spill) {
        long start = spill.write(out.flip());
        out.clear();
        return start;
    }

    /** The next action of a buffer in the heap. */
    public static FileAction read(ByteBuffer in) {
        int flags = in.get();
        return (flags & ADD) != 0
                ? getAdd(in, flags)
                : (flags & REMOVE) != 0 ? getRemove(in, flags) : parse(Objects.requireNonNull(getText(in)));
    }

    /** The remaining actions of such a buffer. */
    public static <T extends FileAction> List<T> readAll(ByteBuffer in, Class<T> kind) {
        List<T> actions = new ArrayList<>();
        while (in.hasRemaining()) {
            actions.add(kind.cast(read(in)));
        }
        return actions;
    }

    /** The size of the add that the bytes begin with. */
    public static long sizeOfAdd(byte[] packed) {
        return ByteBuffer.wrap(packed).getLong(1);
    }

    /** The path of the add that the bytes begin with. */
    public static String pathOfAdd(byte[] packed) {
        return Objects.requireNonNull(getText(ByteBuffer.wrap(packed).position(1 + 2 * Long.BYTES)));
    }

    private void putAdd(AddFile add) {
        room(1).put((byte) (ADD | (add.isDataChange() ? DATA_CHANGE : 0)));
        add(add.getSize()).add(add.getModificationTime());
        putText(add.getPath());
        putMap(add.getPartitionValues());
        putText(add.getStats().orElse(null));
        putMap(add.getTags());
        putNumber(add.getBaseRowId());
        putNumber(add.getDefaultRowCommitVersion());
        AddFile usual = AddFile.builder()
                .dataChange(add.isDataChange())
                .size(add.getSize())
                .modificationTime(add.getModificationTime())
                .path(add.getPath())
                .partitionValues(add.getPartitionValues())
                .stats(add.getStats())
                .tags(add.getTags())
                .baseRowId(add.getBaseRowId())
                .defaultRowCommitVersion(add.getDefaultRowCommitVersion())
                .build();
        // With the default of dataChange, JSON that left it out leaves it out again.
        putText(
                usual.equals(add)
                        ? null
                        : ActionJson.write(add.withPath(NO_PATH)
                                .withStats(Optional.empty())
                                .withDataChange(false)));
    }

    private static AddFile getAdd(ByteBuffer in, int flags) {
        AddFile usual = AddFile.builder()
                .dataChange((flags & DATA_CHANGE) != 0)
                .size(in.getLong())
                .modificationTime(in.getLong())
                .path(Objects.requireNonNull(getText(in)))
                .partitionValues(Objects.requireNonNull(getMap(in)))
                .stats(Optional.ofNullable(getText(in)))
                .tags(getMap(in))
                .baseRowId(getNumber(in))
                .defaultRowCommitVersion(getNumber(in))
                .build();
        String json = getText(in);
        return json == null
                ? usual
                : ((AddFile) parse(json))
                        .withPath(usual.getPath())
                        .withStats(usual.getStats())
                        .withDataChange(usual.isDataChange());
    }

    private void putRemove(RemoveFile remove) {
        boolean isExtended = remove.isExtendedFileMetadata();
        room(1).put((byte) (REMOVE | (remove.isDataChange() ? DATA_CHANGE : 0) | (isExtended ? EXTENDED : 0)));
        putNumber(remove.getSize());
        putNumber(remove.getDeletionTimestamp());
        putText(remove.getPath());
        putMap(remove.getPartitionValues());
        putText(remove.getStats().orElse(null));
        putMap(remove.getTags());
        RemoveFile usual = RemoveFile.builder()
                .dataChange(remove.isDataChange())
                .extendedFileMetadata(isExtended ? Optional.of(true) : Optional.empty())
                .size(remove.getSize())
                .deletionTimestamp(remove.getDeletionTimestamp())
                .path(remove.getPath())
                .partitionValues(remove.getPartitionValues())
                .stats(remove.getStats())
                .tags(remove.getTags())
                .build();
        putText(
                usual.equals(remove)
                        ? null
                        : ActionJson.write(remove.withPath(NO_PATH)
                                .withStats(Optional.empty())
                                .withDataChange(true)));
    }

    private static RemoveFile getRemove(ByteBuffer in, int flags) {
        RemoveFile usual = RemoveFile.builder()
                .dataChange((flags & DATA_CHANGE) != 0)
                .extendedFileMetadata((flags & EXTENDED) != 0 ? Optional.of(true) : Optional.empty())
                .size(getNumber(in))
                .deletionTimestamp(getNumber(in))
                .path(Objects.requireNonNull(getText(in)))
                .partitionValues(getMap(in))
                .stats(Optional.ofNullable(getText(in)))
                .tags(getMap(in))
                .build();
        String json = getText(in);
        return json == null
                ? usual
                : ((RemoveFile) parse(json))
                        .withPath(usual.getPath())
                        .withStats(usual.getStats())
                        .withDataChange(usual.isDataChange());
    }

    private static FileAction parse(String line) {
        return (FileAction) ActionJson.read(line).unwrap();
    }

    private void putNumber(Optional<Long> number) {
        putLength(number.isPresent() ? Long.BYTES : ABSENT);
        number.ifPresent(this::add);
    }

    private static Optional<Long> getNumber(ByteBuffer in) {
        return getLength(in) == ABSENT ? Optional.empty() : Optional.of(in.getLong());
    }

    private void putMap(@Nullable StringMap map) {
        putLength(map == null ? ABSENT : map.size());
        if (map != null) {
            for (Map.Entry<String, @Nullable String> entry : map.entrySet()) {
                putText(entry.getKey());
                putText(entry.getValue());
            }
        }
    }

    private static @Nullable StringMap getMap(ByteBuffer in) {
        int size = getLength(in);
        if (size == ABSENT) {
            return null;
        }
        @Nullable String[] entries = new String[2 * size];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = getText(in);
        }
        return StringMap.of(entries);
    }

    /** A byte for each character, or else two after a negative length. UTF-8 is slower, and loses half of a surrogate pair. */
    @SuppressWarnings("deprecation") // It is deprecated for dropping the high bytes, of which there are none.
    private void putText(@Nullable String text) {
        if (text == null) {
            putLength(ABSENT);
        } else if (isLatin1(text)) {
            putLength(text.length());
            text.getBytes(0, text.length(), room(text.length()).array(), out.position());
            out.position(out.position() + text.length());
        } else {
            putLength(ABSENT - text.length());
            int bytes = text.length() * Character.BYTES;
            room(bytes).asCharBuffer().put(text.toCharArray());
            out.position(out.position() + bytes);
        }
    }

    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable String getText(ByteBuffer in) {
        int length = getLength(in);
        if (length == ABSENT) {
            return null;
        }
        int start = in.position();
        if (length >= 0) {
            in.position(start + length);
            return new String(in.array(), in.arrayOffset() + start, length, ISO_8859_1);
        }
        int bytes = (ABSENT - length) * Character.BYTES;
        return in.position(start + bytes).slice(start, bytes).asCharBuffer().toString();
    }

    private void putLength(int length) {
        if (length > LONG_LENGTH && length <= Byte.MAX_VALUE) {
            room(1).put((byte) length);
        } else {
            room(1 + Integer.BYTES).put(LONG_LENGTH).putInt(length);
        }
    }

    private static int getLength(ByteBuffer in) {
        byte length = in.get();
        return length == LONG_LENGTH ? in.getInt() : length;
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(Math.max(2 * out.capacity(), out.position() + bytes))
                    .put(out.flip());
        }
        return out;
    }
}
