package dev.deltalog.suites.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.VersionNotFoundException;
import java.math.BigDecimal;
import java.net.URL;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShortCallsTest {
    private static final StructType SCHEMA =
            StructType.of().add("id", PrimitiveType.LONG).add("p", PrimitiveType.LONG);
    private static final AddFile FILE = AddFile.builder()
            .path("a")
            .size(1)
            .modificationTime(2)
            .dataChange(true)
            .build();

    @TempDir
    Path root;

    @Test
    void aLocalTableNeverAsksForHadoopsSettings() {
        List<String> asked = new CopyOnWriteArrayList<>();
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(new ClassLoader(usual) {
            @Override
            public @Nullable URL getResource(String name) {
                asked.add(name);
                return super.getResource(name);
            }
        });
        try {
            Path table = root.resolve("a b%20#c:d");
            DeltaLog.forTable(table)
                    .createTable(SCHEMA)
                    .add(FILE)
                    .commit("WRITE")
                    .snapshot()
                    .checkpoint();
            assertThat(table.resolve("_delta_log")).isDirectory();
            assertThat(DeltaLog.forTable(table.toString()).snapshot().files().map(AddFile::getPath))
                    .containsExactly("a");
            assertThat(DeltaLog.forTable("file:" + table).getTableRoot())
                    .isEqualTo(DeltaLog.forTable(table).getTableRoot());
            assertThat(asked).noneMatch(name -> name.startsWith("core-"));

            assertThat(DeltaLog.forTable(new Configuration(), table.toString()).exists())
                    .isTrue();
            assertThat(asked).contains("core-default.xml");
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    @Test
    void oneCommitIsFoundByVersionOrByALaterInstant() {
        DeltaLog log = DeltaLog.forTable(root);
        log.createTable(SCHEMA)
                .commit("CREATE")
                .snapshot()
                .newTransaction()
                .metric("rows", 7)
                .engineInfo("shop/1")
                .add(FILE)
                .commit("WRITE");

        CommitInfo info = log.commitAt(1).getCommitInfo().orElseThrow();
        assertThat(info.getEngineInfo()).contains("shop/1");
        assertThat(info.getOperationMetrics().orElseThrow().getLong("rows")).contains(7L);
        assertThatThrownBy(() -> log.commitAt(2)).isInstanceOf(VersionNotFoundException.class);
        assertThatThrownBy(() -> log.commitAt(-1)).isInstanceOf(VersionNotFoundException.class);
        Instant later = log.commitAt(1).getTimestamp().plusSeconds(3600);
        assertThat(log.versionAtOrBefore(later)).isEqualTo(1);
        assertThatThrownBy(() -> log.snapshotAt(later)).isInstanceOf(VersionNotFoundException.class);
    }

    @Test
    void partitionValuesDefaultToNoneAndAreStillWritten() {
        assertThat(ActionJson.write(FILE)).contains("\"partitionValues\":{}");
        assertThat(ActionJson.write(AddCDCFile.builder().path("c").size(1).build()))
                .contains("\"partitionValues\":{}");
        assertThatThrownBy(() -> DeltaLog.forTable(root)
                        .createTable(SCHEMA, "p")
                        .add(FILE)
                        .commit("WRITE"))
                .isInstanceOf(InvalidCommitException.class);
    }

    @Test
    void typedGettersTakeAValueOrItsText() {
        JsonObject json =
                JsonObject.parse("{'n':1.5,'b':'true','a':'[1]','o':{},'s':'x y','z':null}".replace('\'', '"'));

        assertThat(json.getDecimal("n")).contains(new BigDecimal("1.5"));
        assertThat(json.getBoolean("b")).contains(true);
        assertThat(json.getArray("a")).contains(List.of(JsonValue.of(1)));
        assertThat(json.getObject("o")).contains(JsonObject.empty());
        assertThat(json.getString("s")).contains("x y");
        assertThat(List.of(json.getLong("n"), json.getLong("s"), json.getString("z"), json.getString("absent")))
                .allMatch(Optional::isEmpty);
    }

    @Test
    void aColumnGivesItsComment() {
        StructField id = SCHEMA.getFields().get(0);

        assertThat(id.comment()).isEmpty();
        assertThat(id.withMetadata("comment", JsonValue.of("the key")).comment())
                .contains("the key");
    }
}
