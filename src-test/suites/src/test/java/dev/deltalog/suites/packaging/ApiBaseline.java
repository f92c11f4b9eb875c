package dev.deltalog.suites.packaging;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javassist.bytecode.AccessFlag;
import javassist.bytecode.ClassFile;
import javassist.bytecode.MethodInfo;

/** Writes the signatures of the public packages as a jar without code, which stands in for a published release. */
final class ApiBaseline {
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);
    private static final int VISIBLE = AccessFlag.PUBLIC | AccessFlag.PROTECTED;

    private ApiBaseline() {}

    static void write(List<Path> jars, Path baseline) throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        for (Path jar : jars) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                for (ZipEntry entry :
                        zip.stream().filter(ApiBaseline::isInPublicPackage).toList()) {
                    classes.put(
                            entry.getName(),
                            signaturesOf(new ClassFile(new DataInputStream(zip.getInputStream(entry)))));
                }
            }
        }
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(baseline))) {
            for (Map.Entry<String, byte[]> type : classes.entrySet()) {
                ZipEntry entry = new ZipEntry(type.getKey());
                entry.setTimeLocal(FIXED_TIME);
                zip.putNextEntry(entry);
                zip.write(type.getValue());
            }
        }
    }

    private static boolean isInPublicPackage(ZipEntry entry) {
        String name = entry.getName();
        return name.endsWith(".class") && !name.matches(".*(/internal/|/cli/|\\$\\d|package-info).*");
    }

    private static byte[] signaturesOf(ClassFile type) throws IOException {
        type.getFields().removeIf(field -> (field.getAccessFlags() & VISIBLE) == 0);
        type.getMethods().removeIf(method -> (method.getAccessFlags() & VISIBLE) == 0);
        type.getMethods().forEach(MethodInfo::removeCodeAttribute);
        type.removeAttribute("BootstrapMethods");
        // Compacting renumbers the constants, and Javassist does not renumber those of a sealed type's subclasses.
        if (type.getAttribute("PermittedSubclasses") == null) {
            type.compact();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        type.write(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }
}
