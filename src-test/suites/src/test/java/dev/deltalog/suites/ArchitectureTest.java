package dev.deltalog.suites;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String INTERNAL = "dev.deltalog.runtime.internal.";

    /** A package may use only those before it. So reads flow from listing to caller, and writes rest on reads. */
    private static final List<String> LAYERS = List.of(
            "text",
            "io",
            "protocol",
            "paths",
            "stats",
            "dv",
            "skipping",
            "parquet",
            "log",
            "checkpoint",
            "snapshot",
            "checksum",
            "upkeep",
            "txn",
            "verify",
            "drift");

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("dev.deltalog.model", "dev.deltalog.runtime", "dev.deltalog.cli");

    @Test
    void internalPackagesDependOneWay() {
        for (JavaClass type : LIBRARY) {
            if (type.getName().startsWith(INTERNAL)) {
                assertThat(layerOf(type))
                        .as("the place of %s in LAYERS", type.getPackageName())
                        .isNotNegative();
                assertThat(type.getDirectDependenciesFromSelf())
                        .noneMatch(dependency -> layerOf(dependency.getTargetClass()) > layerOf(type));
            }
        }
    }

    @Test
    void internalsDoNotCallBackIntoTheFacades() {
        noClasses()
                .that()
                .resideInAPackage(INTERNAL + ".")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(DeltaLog.class, Snapshot.class, Scan.class, Transaction.class)
                .check(LIBRARY);
    }

    @Test
    void theCommandLineUsesOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.deltalog.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(INTERNAL + ".", "dev.deltalog.model.internal..")
                .allowEmptyShould(true)
                .check(LIBRARY);
    }

    @Test
    void publicSignaturesNameNoInternalType() {
        List<JavaMember> leaks = LIBRARY.stream()
                .filter(type -> !isInternal(type) && isVisible(type))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC)
                        || member.getModifiers().contains(JavaModifier.PROTECTED))
                .filter(member -> member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal))
                .toList();
        assertThat(leaks).isEmpty();
    }

    @Test
    void onlyStorageTouchesAFileSystem() {
        noClasses()
                .that()
                .resideOutsideOfPackages(INTERNAL + "io", "dev.deltalog.cli..")
                .should()
                .accessClassesThat()
                .haveNameMatching("org.apache.hadoop.fs.FileSystem|java.nio.file.Files|java.io.File")
                .check(LIBRARY);
    }

    @Test
    void theLibraryPrintsNothingAndHasNoStaticMutableState() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.deltalog.cli..")
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .check(LIBRARY);
        fields().that().areStatic().should().beFinal().check(LIBRARY);
    }

    private static int layerOf(JavaClass type) {
        String name = type.getBaseComponentType().getPackageName();
        return name.startsWith(INTERNAL)
                ? LAYERS.indexOf(name.substring(INTERNAL.length()).replaceFirst("\\..*", ""))
                : -1;
    }

    private static boolean isInternal(JavaClass type) {
        return type.getName().startsWith("dev.deltalog.") && type.getName().contains(".internal.");
    }

    private static boolean isVisible(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
    }
}
