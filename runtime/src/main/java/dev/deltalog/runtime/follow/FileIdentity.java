package dev.deltalog.runtime.follow;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.runtime.FileLocations;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.FileKeys;
import java.io.Serializable;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What makes a logical file the same file: its path and the id of its deletion vector. Use it as the key of your own set of
 * live files. Two actions have equal identities even if their writers spelled the path differently.
 */
@DefaultSerializer(KryoValues.class)
public final class FileIdentity implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Wire wire;

    private FileIdentity(Wire wire) {
        this.wire = wire;
    }

    /** The identity of the file that an action names. An absolute path without a scheme counts as a local one. */
    public static FileIdentity of(FileAction action) {
        return of(action, FileKeys.LOCAL);
    }

    /** Like {@link #of(FileAction)}, but an absolute path without a scheme is on the configuration's default file system. */
    public static FileIdentity of(FileAction action, Configuration configuration) {
        return of(action, FileKeys.from(configuration));
    }

    private static FileIdentity of(FileAction action, FileKeys fileKeys) {
        return new FileIdentity(new Wire(
                fileKeys.canonical(action.getPath()),
                FileKey.vectorOf(action).map(DeletionVectorDescriptor::uniqueId).orElse(null)));
    }

    /** The path, decoded and normalised. It is for comparing: to open the file, use {@link FileLocations}. */
    public String getPath() {
        return wire.path();
    }

    /** The unique id of the file's deletion vector, if it has one. */
    public Optional<String> getDeletionVectorId() {
        return Optional.ofNullable(wire.deletionVectorId());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileIdentity that && wire.equals(that.wire);
    }

    @Override
    public int hashCode() {
        return wire.hashCode();
    }

    @Override
    public String toString() {
        return getPath() + getDeletionVectorId().map(id -> " with vector " + id).orElse("");
    }

    @JsonValue
    Wire wire() {
        return wire;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static FileIdentity fromWire(Wire wire) {
        return new FileIdentity(wire);
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Wire(String path, @Nullable String deletionVectorId) implements Serializable {}
}
