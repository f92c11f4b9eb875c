package dev.deltalog.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileLocationsTest {
    private static final Path ROOT = new Path("s3a://bucket/100% t%20");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # logged | location | as we log it
            k=x+y/a | s3a://bucket/100% t%20/k=x+y/a | k=x+y/a
            k=a%20b/%C3%A9 | s3a://bucket/100% t%20/k=a b/é | k=a%20b/%C3%A9
            k=10%253A00/a | s3a://bucket/100% t%20/k=10%3A00/a | k=10%253A00/a
            k=50%/a b?c#d | s3a://bucket/100% t%20/k=50%/a b?c#d | k=50%25/a%20b%3Fc%23d
            a:b.parquet | s3a://bucket/100% t%20/a:b.parquet | a%3Ab.parquet
            a%3A/b | s3a://bucket/100% t%20/a:/b | a%3A/b
            ../other/./a | s3a://bucket/other/a | s3a://bucket/other/a
            file:///data/hand tools/a | file:/data/hand tools/a | file:/data/hand%20tools/a
            /data/a%20b | /data/a b | /data/a%20b
            /100%25%20t%2520/a | /100% t%20/a | /100%25%20t%2520/a
            abfss://c@host.example/a | abfss://c@host.example/a | abfss://c@host.example/a
            s3a://bucket/100%25%20t%2520/a | s3a://bucket/100% t%20/a | a
            s3a://bucket/100%25%20t%25202/a | s3a://bucket/100% t%202/a | s3a://bucket/100%25%20t%25202/a
            s3a://other_one/100%25%20t%2520/a | s3a://other_one/100% t%20/a | s3a://other_one/100%25%20t%2520/a
            """)
    void decodesOnceAndEncodesOnce(String logged, String location, String relogged) {
        Path resolved = FileLocations.resolve(ROOT, logged);

        assertThat(resolved).isEqualTo(new Path(location));
        assertThat(FileLocations.toLogPath(ROOT, resolved)).isEqualTo(relogged);
    }

    @Property(seed = "44", tries = 500)
    void aLocationSurvivesTheLog(@ForAll("segments") List<String> segments, @ForAll boolean underRoot) {
        Path location = new Path((underRoot ? ROOT + "/" : "hdfs://node:8020/") + String.join("/", segments));

        String logged = FileLocations.toLogPath(ROOT, location);

        assertThat(FileLocations.resolve(ROOT, logged)).isEqualTo(location);
        assertThat(URI.create(logged).isAbsolute()).isEqualTo(!underRoot);
        assertThat(location.toUri().getPath()).endsWith(URI.create(logged).getPath());
    }

    @Provide
    Arbitrary<List<String>> segments() {
        Arbitrary<String> pieces =
                Arbitraries.of("a", "%", "%20", "%2F", "+", " ", ":", "?", "#", "[", "\\", "é", "😀", "\n");
        return pieces.list()
                .ofMinSize(1)
                .ofMaxSize(4)
                .map(parts -> String.join("", parts))
                .list()
                .ofMinSize(1)
                .ofMaxSize(3);
    }
}
