import java.io.File;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.duckdb.DuckDBDriver;

/**
 * Joins the shaded jar and DuckDB's driver into the jar that the second argument names. The entries are copied as they are,
 * because the shade plugin would compress 250 MB of native libraries again at each build.
 */
final class AddDriver {
    public static void main(String[] args) throws Exception {
        File driver = new File(DuckDBDriver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (ZipFile first = ZipFile.builder().setFile(args[0]).get();
                ZipFile second = ZipFile.builder().setFile(driver).get();
                ZipArchiveOutputStream joined = new ZipArchiveOutputStream(new File(args[1]))) {
            first.copyRawEntries(joined, entry -> true);
            second.copyRawEntries(joined, entry -> first.getEntry(entry.getName()) == null);
        }
    }
}
