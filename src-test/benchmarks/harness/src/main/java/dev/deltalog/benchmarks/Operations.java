package dev.deltalog.benchmarks;

import java.io.IOException;

/** What a library can do, by the names that the {@link Catalog} uses. */
public interface Operations {
    interface Work {
        void run() throws IOException;
    }

    /** Does what is not to be timed, and returns what is. */
    Work prepare(String operation, Run run) throws IOException;
}
