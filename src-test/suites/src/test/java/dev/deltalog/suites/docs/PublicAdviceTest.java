package dev.deltalog.suites.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Drift;
import dev.deltalog.suites.packaging.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users are told to write names no internal type and no internal annotation. */
class PublicAdviceTest {
    private static final Pattern INTERNAL_TYPE =
            Pattern.compile("dev\\.deltalog[\\w.]*\\.internal(\\.[a-z]\\w*)*\\.[A-Z]\\w*");
    private static final Pattern ANNOTATION = Pattern.compile("@([A-Z]\\w*)");
    private static final Set<String> INTERNAL_ANNOTATIONS = new ClassFileImporter()
                    .withImportOption(location -> location.contains("/internal/") && !location.contains("test-classes"))
                    .importPackages("dev.deltalog.generator", "dev.deltalog.model")
                    .stream()
                    .filter(JavaClass::isAnnotation)
                    .filter(JavaClass::isTopLevelClass)
                    .map(JavaClass::getSimpleName)
                    .collect(Collectors.toSet());

    @Test
    void inTheManual() throws IOException {
        assertThat(INTERNAL_ANNOTATIONS).contains("Fallback");
        assertThat(ManualTest.pages())
                .filteredOn(page -> !page.file().endsWith("contributing.md"))
                .flatMap(page -> internalNamesIn(page.text()))
                .isEmpty();
    }

    @Test
    void inWhatDriftPrints(@TempDir Path scratch) throws IOException {
        Path table = Checkout.copy(Checkout.SAMPLE_TABLE, scratch);
        Files.writeString(table.resolve("_delta_log/00000000000000000005.json"), """
                {"add":{"path":"a","zz-own":1,"zzShared":{"n":1}}}
                {"remove":{"path":"b","zzShared":{"n":1}}}
                {"zzObject":{"name":"n","removed":false}}
                {"zzArray":[{"txn":{"appId":"a","version":1}}]}
                """);
        List<Drift> found = Drift.find(DeltaLog.forTable(new Configuration(), table.toString()));

        assertThat(found).hasSize(5);
        for (Drift drift : found) {
            assertThat(internalNamesIn(drift.getAccessor().orElseThrow())).isEmpty();
            // A schema imports the codec that is generated from that very file, and the model keeps its codecs out of
            // its API.
            drift.getNewSchemas()
                    .forEach((file, source) -> assertThat(internalNamesIn(source))
                            .isSubsetOf("dev.deltalog.model.internal.json." + file.replace("Schema.java", "Json")));
        }
    }

    private static List<String> internalNamesIn(String text) {
        return Stream.concat(
                        INTERNAL_TYPE.matcher(text).results().map(MatchResult::group),
                        ANNOTATION
                                .matcher(text)
                                .results()
                                .map(name -> name.group(1))
                                .filter(INTERNAL_ANNOTATIONS::contains))
                .toList();
    }
}
