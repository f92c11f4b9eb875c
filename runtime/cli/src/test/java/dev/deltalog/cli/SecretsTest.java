package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;

class SecretsTest {
    private static final String SECRET = "hunter2";

    @TempDir
    Path table;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fs.s3a.secret.key=%s",
                "fs.azure.account.key.a=%s",
                "API_KEY=%s",
                "db.Password=%s",
                "hookUrl=%s",
                "source=jdbc:postgresql://db/x?user=a&password=%s",
                "origin=sftp://me:%s@host/x",
                "options={\"token\":\"%s\"}"
            })
    void noCommandShowsASecretToPeople(String setting) {
        Run.of("create", table, "--schema", "token INT", "--property", setting.formatted(SECRET))
                .output();
        Run.of("alter", table, "--set", setting.formatted(SECRET + "b")).output();

        for (Run run : List.of(
                Run.of("describe", table),
                Run.of("history", table),
                Run.of("actions", table),
                Run.of("changes", table, "--from", 0),
                Run.of("diff", table),
                Run.of("restore", table + "@v0"))) {
            assertThat(run.output()).doesNotContain(SECRET);
        }
        assertThat(Run.of("describe", table).output()).contains("(hidden)");
        assertThat(Run.of("describe", table, "--json").output()).contains(SECRET);
        assertThat(Run.of("actions", table, "--json").output()).contains(SECRET);
    }

    @Test
    void aMistypedSettingIsNotRepeated() {
        Run.of("create", table, "--schema", "id INT").output();
        for (Run run : List.of(
                Run.of("alter", table, "--set", "my.secret:" + SECRET),
                Run.of("alter", table, "--set", "my.secret", SECRET),
                Run.of("alter", table, "my.secret=" + SECRET),
                Run.of("describe", table, "--conf=my.secret " + SECRET))) {
            assertThat(run.errorWithStatus(2)).contains("(hidden)").doesNotContain(SECRET);
        }
    }

    @Test
    void aFailureDoesNotRepeatThePasswordOfItsUri() {
        Run run = Run.of("describe", "nostore://me:" + SECRET + "@127.0.0.1/t", "--verbose");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("me:(hidden)@127.0.0.1").doesNotContain(SECRET);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ftp://me:pw@host/t@v1 and a@b    | ftp://me:(hidden)@host/t@v1 and a@b
            s3a://KEY:a/b+c@bucket/t         | s3a://KEY:(hidden)@bucket/t
            ftp://me@work:p@s:s@host:21/t    | ftp://me@work:(hidden)@host:21/t
            ftp://me:1234@host               | ftp://me:(hidden)@host
            ftp://:two words@host            | ftp://:(hidden)@host
            https://host/t?sv=1&sig=abc&sp=r | https://host/t?sv=1&sig=(hidden)&sp=r
            hdfs://host:8020/t@v1            | hdfs://host:8020/t@v1
            abfss://box@account/a:b@c        | abfss://box@account/a:b@c
            s3a://bucket: ask a@b            | s3a://bucket: ask a@b
            http://[::1]:80/t@v1             | http://[::1]:80/t@v1
            """)
    void anExceptionHidesOnlyThePassword(String message, String shown) {
        assertThat(new DeltaLogException(message)).hasMessage(shown);
    }

    @Test
    void aLogLineHidesThePasswordsOfItsCauses() {
        List<String> logged = new ArrayList<>();
        Logger logger = (Logger) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Logger.class},
                (proxy, method, arguments) -> logged.add(Arrays.toString(arguments)));
        String uri = "ftp://me:" + SECRET + "@host";

        new Log(logger).warn("Cannot close {}", uri, new IOException(uri));

        assertThat(logged.toString())
                .contains("Cannot close ftp://me:(hidden)@host", "IOException")
                .doesNotContain(SECRET);
    }
}
