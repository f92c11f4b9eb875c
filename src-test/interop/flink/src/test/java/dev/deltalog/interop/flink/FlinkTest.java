package dev.deltalog.interop.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.suites.serialization.SampleKind;
import dev.deltalog.suites.serialization.SampleTable;
import dev.deltalog.suites.serialization.SerializationContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Flink with its default serializers, and nothing registered. */
class FlinkTest extends SerializationContract {
    private static final int FILES = 2_000;
    private static final Map<String, String> ON_LOOPBACK = Map.of(
            "rest.bind-address", "127.0.0.1",
            "jobmanager.bind-host", "127.0.0.1",
            "taskmanager.bind-host", "127.0.0.1");

    private final Map<Class<?>, TypeSerializer<?>> serializers = new HashMap<>();

    @Override
    protected Map<String, Carrier> carriers() {
        return Map.of(
                "the type serializer",
                this::throughBytes,
                "its copy()",
                sent -> serializerOf(sent).copy(sent.value()));
    }

    @SuppressWarnings("unchecked") // It is given only values of its type.
    private TypeSerializer<Object> serializerOf(SampleKind sent) {
        return (TypeSerializer<Object>) serializers.computeIfAbsent(
                sent.declared(),
                type -> TypeInformation.of(type).createSerializer(new ExecutionConfig().getSerializerConfig()));
    }

    private Object throughBytes(SampleKind sent) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(256);
        serializerOf(sent).serialize(sent.value(), out);
        return serializerOf(sent).deserialize(new DataInputDeserializer(out.getCopyOfBuffer()));
    }

    /** The body, but for its last line, is the example in docs/integrations.md. */
    private static DataStream<AddFile> filesOnFlink(StreamExecutionEnvironment flink, Snapshot snapshot) {
        DataStream<AddFile> files = flink.fromData(snapshot.scan().splits())
                .rebalance()
                .flatMap((ScanSplit split, Collector<AddFile> out) ->
                        split.files(new Configuration()).forEach(out::collect))
                .returns(AddFile.class);
        return files;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aJobShufflesATablesFiles(boolean partitioned, @TempDir Path root) throws Exception {
        Snapshot snapshot = SampleTable.create(root, FILES, partitioned);
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.createLocalEnvironment(
                2, org.apache.flink.configuration.Configuration.fromMap(ON_LOOPBACK));

        List<AddFile> shuffled = filesOnFlink(flink, snapshot)
                .keyBy(AddFile::getPath)
                .reduce((earlier, later) -> later)
                .executeAndCollect(FILES + 1);

        assertThat(shuffled).hasSize(FILES);
        assertThat(Set.copyOf(shuffled)).isEqualTo(snapshot.files().collect(Collectors.toSet()));
    }
}
