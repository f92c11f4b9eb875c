package dev.deltalog.suites;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasName;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.internal.io.IoFailures;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String RUNTIME = "dev.deltalog.runtime";
    private static final String INTERNAL = RUNTIME + ".internal.";

    /** The packages below {@code internal}. Each may use itself and those before it, and one that is not here fails the test. */
    private static final List<String> FLOORS = List.of(
            "wire",
            "text",
            "sql",
            "report",
            "io",
            "protocol",
            "paths",
            "stats",
            "dv",
            "skipping",
            "parquet",
            "footer",
            "log",
            "checksum",
            "checkpoint",
            "snapshot",
            "snapshot.history",
            "upkeep",
            "txn.rules",
            "txn.completion",
            "txn",
            "txn.publish",
            "table",
            "jobs");

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("dev.deltalog.model", "dev.deltalog.runtime", "dev.deltalog.duckdb", "dev.deltalog.cli");

    @Test
    void eachFloorUsesOnlyThoseBeforeIt() {
        for (JavaClass type : LIBRARY) {
            if (type.getName().startsWith(INTERNAL)) {
                assertThat(floorOf(type)).as("the floor of %s", type).isNotNegative();
                assertThat(type.getDirectDependenciesFromSelf())
                        .noneMatch(dependency -> floorOf(dependency.getTargetClass()) > floorOf(type));
            }
        }
    }

    @Test
    void onePlaceTranslatesIoExceptions() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(IoFailures.class)
                .should()
                .callConstructor(StorageException.class, String.class, IOException.class)
                .check(LIBRARY);
    }

    @Test
    void jobsListFilesWhateverTheCallersReaderImplements() {
        noClasses()
                .that()
                .resideInAPackage(INTERNAL + "jobs.maintenance")
                .should()
                .callMethod(Snapshot.class, "files")
                .because("ScanImpl.filesForJob is for them")
                .check(LIBRARY);
    }

    @Test
    void noTwoTypesShareAName() {
        assertThat(LIBRARY.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                        .map(JavaClass::getSimpleName))
                .doesNotHaveDuplicates();
    }

    @Test
    void noPublicClassReadsATableItself() {
        noClasses()
                .that()
                .resideInAPackage(RUNTIME + "..")
                .and()
                .resideOutsideOfPackage("..internal..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Stream.of("io", "log", "checkpoint", "checksum", "snapshot", "upkeep", "txn")
                        .map(floor -> INTERNAL + floor + "..")
                        .toArray(String[]::new))
                .check(LIBRARY);
    }

    @Test
    void publicPackagesHoldOnlyApi() {
        assertThat(LIBRARY.stream()
                        .filter(type -> type.getName().startsWith(RUNTIME)
                                && !isInternal(type)
                                && type.isTopLevelClass()
                                // The generator writes these beside the enums that they describe.
                                && !type.getSimpleName().endsWith("WireNotes")
                                && !type.getSimpleName().equals("package-info")))
                .allMatch(ArchitectureTest::isVisible);
    }

    @Test
    void noClassIsOpenedByReflection() {
        noClasses()
                .that()
                .resideOutsideOfPackage(INTERNAL + "io")
                .should()
                .callMethodWhere(
                        JavaCall.Predicates.target(HasName.Predicates.nameMatching("setAccessible|privateLookupIn")))
                .check(LIBRARY);
    }

    @Test
    void theCommandLineAndTheBridgeUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.deltalog.cli..", "dev.deltalog.duckdb..")
                // Generated codecs use the model's JSON support, as those of any user's schemas do.
                .and()
                .haveNameNotMatching("dev\\.deltalog\\.cli\\.internal\\.json\\.\\w+Json(\\$.*)?")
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
                .resideOutsideOfPackages(INTERNAL + "io", "dev.deltalog.cli..", "dev.deltalog.duckdb..")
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

    /** The position in {@link #FLOORS}, or -1 for the public API, the model and other libraries. */
    private static int floorOf(JavaClass type) {
        String name = type.getBaseComponentType().getPackageName();
        if (!name.startsWith(INTERNAL)) {
            return -1;
        }
        String inside = name.substring(INTERNAL.length());
        return FLOORS.indexOf(FLOORS.contains(inside) ? inside : inside.replaceFirst("\\..*", ""));
    }

    private static boolean isInternal(JavaClass type) {
        return type.getName().startsWith("dev.deltalog.") && type.getName().contains(".internal.");
    }

    private static boolean isVisible(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
    }
}
