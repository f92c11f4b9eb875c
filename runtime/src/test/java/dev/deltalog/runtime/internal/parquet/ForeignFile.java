package dev.deltalog.runtime.internal.parquet;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.GroupWriter;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** A file of any layout, shredded and compressed by parquet-java rather than by the code under test. */
public final class ForeignFile {
    static final String ADD_BASICS =
            "optional binary path (STRING); optional int64 size; optional int64 modificationTime;"
                    + " optional boolean dataChange; optional group partitionValues (MAP) { repeated group key_value {"
                    + " required binary key (STRING); optional binary value (STRING); } }";

    private final MessageType schema;
    private final List<Group> rows = new ArrayList<>();
    private ParquetProperties properties = ParquetProperties.builder().build();
    private CompressionCodecName codec = CompressionCodecName.UNCOMPRESSED;
    private Map<String, String> footer = Map.of();

    public ForeignFile(String fields) {
        schema = MessageTypeParser.parseMessageType("message foreign { " + fields + " }");
    }

    /** A file of adds, with these fields besides the required ones. */
    static ForeignFile ofAdds(String moreFields) {
        return new ForeignFile("optional group add { " + ADD_BASICS + moreFields + " }");
    }

    ForeignFile properties(UnaryOperator<ParquetProperties.Builder> change) {
        properties = change.apply(ParquetProperties.builder()).build();
        return this;
    }

    ForeignFile codec(CompressionCodecName name) {
        codec = name;
        return this;
    }

    public ForeignFile footer(String key, String value) {
        footer = Map.of(key, value);
        return this;
    }

    public Group row() {
        Group row = new SimpleGroup(schema);
        rows.add(row);
        return row;
    }

    Group row(String action) {
        return row().addGroup(action);
    }

    /** A row like {@link ParquetFixtures#add}. */
    Group add(String path) {
        Group add = row("add").append("path", path).append("size", 1L).append("modificationTime", 2L);
        add.append("dataChange", false).addGroup("partitionValues");
        return add;
    }

    ParquetLogFile open() {
        return ParquetFixtures.open(bytes());
    }

    @SuppressWarnings("deprecation") // Parquet 1.13 takes only this class of compressor.
    public byte[] bytes() {
        Memory memory = new Memory();
        CodecFactory codecs = new CodecFactory(new Configuration(false), 1 << 16);
        try {
            ParquetFileWriter file = new ParquetFileWriter(
                    memory, schema, ParquetFileWriter.Mode.CREATE, 1 << 20, 0, 64, Integer.MAX_VALUE, true);
            CodecFactory.BytesCompressor compressor = codecs.getCompressor(codec);
            ColumnChunkPageWriteStore pages =
                    new ColumnChunkPageWriteStore(compressor, schema, properties.getAllocator(), 64, true);
            ColumnWriteStore columns = properties.newColumnWriteStore(schema, pages);
            RecordConsumer consumer = new ColumnIOFactory().getColumnIO(schema).getRecordWriter(columns);
            rows.forEach(new GroupWriter(consumer, schema)::write);
            consumer.flush();
            file.start();
            if (!rows.isEmpty()) {
                file.startBlock(rows.size());
                columns.flush();
                pages.flushToFileWriter(file);
                file.endBlock();
            }
            file.end(footer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            codecs.release();
        }
        return memory.bytes.toByteArray();
    }

    /** The same file with each column chunk of its footer changed. */
    static byte[] editChunks(byte[] file, Consumer<ColumnChunk> edit) throws IOException {
        return editFooter(
                file,
                footer -> footer.setCreated_by("another writer")
                        .getRow_groups()
                        .forEach(group -> group.getColumns().forEach(edit)));
    }

    public static byte[] editFooter(byte[] file, Consumer<FileMetaData> edit) throws IOException {
        int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
        int start = file.length - 8 - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(file, start, length));
        edit.accept(footer);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(file, 0, start);
        Util.writeFileMetaData(footer, out);
        BytesUtils.writeIntLittleEndian(out, out.size() - start);
        out.write(ParquetFileWriter.MAGIC);
        return out.toByteArray();
    }

    private static final class Memory extends PositionOutputStream implements OutputFile {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        @Override
        public long getPos() {
            return bytes.size();
        }

        @Override
        public void write(int value) {
            bytes.write(value);
        }

        @Override
        public void write(byte[] values, int offset, int length) {
            bytes.write(values, offset, length);
        }

        @Override
        public PositionOutputStream create(long hint) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long hint) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
