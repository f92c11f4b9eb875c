package dev.deltalog.runtime.internal.parquet.format;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.schema.MessageType;

/** The schema and the codec of files to write. Thread-safe. */
public final class FileShape {
    static final String WRITER = "deltalog version ";

    private static final int FORMAT_VERSION = 1;

    private final FileMetaData emptyFooter;
    private final Field root;
    private final CompressionCodec codec;

    public FileShape(MessageType schema, CompressionCodec codec) {
        // Readers parse this text, and distrust the bounds of strings if they cannot.
        String createdBy =
                WRITER + Objects.requireNonNullElse(FileShape.class.getPackage().getImplementationVersion(), "unknown");
        this.emptyFooter = new FileMetaData(FORMAT_VERSION, SchemaElements.of(schema), 0, List.of())
                .setCreated_by(createdBy)
                .setColumn_orders(Collections.nCopies(
                        schema.getColumns().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        this.root = Field.root(emptyFooter.getSchema());
        this.codec = codec;
    }

    Field root() {
        return root;
    }

    CompressionCodec codec() {
        return codec;
    }

    /** A footer without row groups, for the caller to fill. */
    FileMetaData newFooter() {
        return new FileMetaData(FORMAT_VERSION, emptyFooter.getSchema(), 0, new ArrayList<>())
                .setCreated_by(emptyFooter.getCreated_by())
                .setColumn_orders(emptyFooter.getColumn_orders());
    }
}
