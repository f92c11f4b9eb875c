package dev.deltalog.suites.write;

import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import java.nio.file.Path;

/** A process that appends, and prints "version path" for each commit that was acknowledged. */
final class Appender {
    private Appender() {}

    /** The arguments are the table, this writer's name and the number of appends. */
    public static void main(String[] arguments) {
        Snapshot snapshot = new TableFixture(Path.of(arguments[0])).log.snapshot();
        for (int i = 0; i < Integer.parseInt(arguments[2]); i++) {
            String path = arguments[1] + "-" + i;
            snapshot = snapshot.update();
            long version = snapshot.newTransaction()
                    .add(TableFixture.file(path + "-a", 1))
                    .add(TableFixture.file(path + "-b", 2))
                    .commit("WRITE")
                    .getVersion();
            System.out.println(version + " " + path);
        }
    }
}
