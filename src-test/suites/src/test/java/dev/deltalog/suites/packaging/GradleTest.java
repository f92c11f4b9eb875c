package dev.deltalog.suites.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.Kryo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Edits a project and has Gradle rebuild it. Each rebuild must generate what a clean compile does. */
@EnabledIfSystemProperty(named = "deltalog.gradle", matches = ".+", disabledReason = "run by .ci/run build_tools")
class GradleTest {
    private static final String VERSION = System.getProperty("deltalog.version");

    @TempDir
    Path scratch;

    private Shop shop;

    /** Gradle finds this checkout's artifacts in a repository of their own, and the rest where Maven left them. */
    @BeforeEach
    void publish() throws IOException {
        shop = Shop.copyTo(scratch.resolve("shop"));
        Files.copy(Checkout.ROOT.resolve("pom.xml"), published("parent", "pom"));
        for (String module : List.of("generator", "model")) {
            Files.copy(Checkout.ROOT.resolve(module + "/pom.xml"), published(module, "pom"));
            Files.copy(Checkout.jar(module), published(module, "jar"));
        }
        Path home = Files.createDirectory(scratch.resolve("home"));
        Files.writeString(
                home.resolve("init.gradle"),
                "allprojects { repositories { maven { url = '%s' } } }"
                        .formatted(scratch.resolve("repository").toUri()));
        Files.writeString(home.resolve("gradle.properties"), """
                org.gradle.jvmargs=-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
                org.gradle.daemon.idletimeout=60000
                org.gradle.vfs.watch=false
                """);
    }

    @AfterEach
    void stopDaemon() throws Exception {
        gradle("--stop").outputWithStatus(0);
    }

    /** It is one test because starting Gradle takes longer than all the rebuilds. */
    @Test
    void rebuildsLittleAndKeepsTheDocumentsAndTheGuard() throws Exception {
        assertThat(Checkout.ROOT.resolve("docs/schemas.md")).content().contains(Files.readString(shop.buildFile()));
        // An annotation of the package must still count when the package is a class file.
        shop.edit("package-info", "@SchemaStyle", "@SchemaStyle @dev.deltalog.generator.KryoBinding");
        Files.writeString(
                shop.buildFile(),
                "dependencies { compileOnly files('%s') }"
                        .formatted(Checkout.jarOf(Kryo.class).toUri()),
                StandardOpenOption.APPEND);
        assertThat(rebuild()).contains("Carrier", "Parcel", "Prices", "Shipment");

        shop.edit("Prices", "3", "4");
        assertThat(rebuild()).containsExactly("Prices");

        shop.edit("ParcelSchema", "long getWeight();", "long getWeight(); java.util.Optional<String> getLabel();");
        assertThat(rebuild())
                .containsExactly("Parcel", "ParcelJson", "ParcelSchema", "Shipment", "ShipmentJson", "ShipmentSchema");

        shop.edit("Speed", "The next day", "Overnight");
        shop.edit("CardSchema", "@WireType", "@WireType @dev.deltalog.generator.WireName(\"plastic\")");
        assertThat(rebuild()).contains("Speed", "Payment").doesNotContain("Carrier", "Prices");

        Files.writeString(
                shop.source("DepotSchema"),
                Files.readString(shop.source("ParcelSchema")).replace("Parcel", "Depot"));
        assertThat(rebuild()).containsExactly("Depot", "DepotJson", "DepotSchema");

        shop.edit("CarrierSchema", "@Nullable", "");
        assertThat(refusal()).contains("CarrierSchema.java:", "Carrier.address became required");

        Files.delete(shop.source("CarrierSchema"));
        assertThat(refusal()).contains("The locked type shop.Carrier is gone");

        Files.copy(new Shop(Shop.ORIGINAL).source("CarrierSchema"), shop.source("CarrierSchema"));
        Files.delete(shop.source("DepotSchema"));
        assertThat(rebuild()).doesNotContain("Parcel", "Prices", "Shipment");

        Files.writeString(shop.lock(), "shop.Depot\n");
        assertThat(refusal()).contains("The locked type shop.Depot is gone");

        Files.writeString(shop.lock(), "");
        keepsWhatASchemaInheritsFromAPlainInterface();
    }

    private void keepsWhatASchemaInheritsFromAPlainInterface() throws Exception {
        Files.writeString(shop.source("Insured"), """
                package shop;
                public interface Insured {
                    /** Who pays for a loss. */
                    @org.jspecify.annotations.Nullable String getInsurer();
                }""");
        shop.edit("ParcelSchema", "interface ParcelSchema", "interface ParcelSchema extends Insured");
        rebuild();

        shop.edit("ParcelSchema", "In grams", "In ounces");
        assertThat(rebuild()).contains("Insured");
    }

    /** Gives the top-level classes that were compiled. */
    private List<String> rebuild() throws Exception {
        Path classes = shop.root().resolve("build/classes/java/main");
        FileTime started = Files.getLastModifiedTime(Files.createTempFile(scratch, "started", ""));
        gradle("compileJava").outputWithStatus(0);

        assertThat(Compiler.generatedIn(
                        classes, shop.root().resolve("build/generated/sources/annotationProcessor/java/main")))
                .containsKeys("shop/fields.md", "shop/wire.lock", "shop/wire.schema.json")
                .containsExactlyEntriesOf(Compiler.JAVAC
                        .compile(shop.sources(), scratch, "-cp", Checkout.join(Checkout.schemaClassPath(Kryo.class)))
                        .generatedFiles());
        return Compiler.filesUnder(classes).stream()
                .filter(file -> file.toFile().lastModified() >= started.toMillis())
                .map(file -> file.getFileName().toString())
                .filter(name -> name.matches("\\w+\\.class"))
                .map(name -> name.replace(".class", ""))
                .toList();
    }

    private String refusal() throws Exception {
        Command build = gradle("compileJava");
        build.outputWithStatus(1);
        return build.err();
    }

    private Command gradle(String task) throws IOException, InterruptedException {
        String home = scratch.resolve("home").toString();
        return Command.run(shop.root(), System.getProperty("deltalog.gradle"), "--offline", "-g", home, task);
    }

    private Path published(String module, String extension) throws IOException {
        String artifact = "deltalog-" + module;
        return Files.createDirectories(scratch.resolve("repository/dev/deltalog/" + artifact + "/" + VERSION))
                .resolve(artifact + "-" + VERSION + "." + extension);
    }
}
