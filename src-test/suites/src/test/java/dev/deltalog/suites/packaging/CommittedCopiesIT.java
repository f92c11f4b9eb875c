package dev.deltalog.suites.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommittedCopiesIT {
    @ParameterizedTest
    @CsvSource({
        "model/wire.lock, generated-sources/annotations",
        "docs/fields.md, generated-sources/annotations",
        "docs/wire.schema.json, classes"
    })
    void isWhatTheSchemasGenerate(Path committed, String folder) {
        Path generated = Checkout.ROOT.resolve("model/target/" + folder + "/dev/deltalog/model");

        assertThat(Checkout.ROOT.resolve(committed))
                .as("%s is stale. Run `mvn -Prefresh`, and commit the result", committed)
                .hasSameTextualContentAs(generated.resolve(committed.getFileName()));
    }
}
