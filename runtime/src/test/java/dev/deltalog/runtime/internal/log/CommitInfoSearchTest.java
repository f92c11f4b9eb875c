package dev.deltalog.runtime.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitInfoSearchTest {
    private static final String REMOVE = "{\"remove\":{\"path\":\"a\",\"dataChange\":true}}\n";
    private static final String MANY = REMOVE.repeat(2000);
    private static final String TXN = "{\"txn\":{\"appId\":\"a\",\"version\":1}}\n";
    private static final String INFO = "{\"commitInfo\":{\"operation\":\"WRITE\"}}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1000, 1900, 1999, 2000})
    void findsItAfterAnyNumberOfFileActions(int before) throws IOException {
        assertThat(operation(REMOVE.repeat(before) + INFO + "\n" + REMOVE.repeat(2000 - before)))
                .contains("WRITE");
    }

    @Test
    void readsOnlyTheEndsOfALargeCommit() throws IOException {
        String files = MANY + "not JSON\n" + MANY;

        assertThat(operation(TXN + INFO + "\n" + files)).contains("WRITE");
        assertThat(operation(TXN + files + INFO)).contains("WRITE");
        assertThat(operation(files + INFO + "\r\n" + TXN + "\n")).contains("WRITE");
    }

    @Test
    void findsOneThatIsLongOrSpansLines() throws IOException {
        String name = "x".repeat(20_000);

        assertThat(operation(MANY + INFO.replace("WRITE", name))).contains(name);
        assertThat(operation(MANY + INFO.replace(":{", ":\n{"))).contains("WRITE");
    }

    @Test
    void takesNothingElseForIt() throws IOException {
        assertThat(operation(MANY)).isEmpty();
        assertThat(operation(MANY + "{\"future\":[" + " ".repeat(20_000) + "\n" + INFO + "\n]}"))
                .isEmpty();
    }

    @Test
    void namesTheLineOfATruncatedEnd() {
        assertThatThrownBy(() -> operation(MANY + INFO.substring(0, 20)))
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining("line 2001");
    }

    private Optional<String> operation(String commit) throws IOException {
        Path path = Files.writeString(folder.resolve("commit.json"), commit);
        Storage storage = Storages.local();
        return JsonLogFiles.commitInfo(
                        storage,
                        storage.stat(new org.apache.hadoop.fs.Path(path.toUri()))
                                .orElseThrow())
                .flatMap(CommitInfo::getOperation);
    }
}
