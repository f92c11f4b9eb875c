package dev.deltalog.suites.simulation;

import java.security.Provider;
import java.security.SecureRandomSpi;
import java.security.Security;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Makes the library's UUIDs follow from the seed. They name sidecars, checkpoints and vectors, and the library sorts listings by
 * name, so they decide the order of its calls. {@link UUID} chooses its generator once, which is why the simulation has its own JVM.
 */
final class SeededUuids extends SecureRandomSpi {
    private static volatile SplittableRandom seeded = new SplittableRandom();

    private SeededUuids() {}

    static void install() {
        Security.insertProviderAt(new SeededProvider(), 1);
    }

    static void restart(long seed) {
        seeded = new SplittableRandom(~seed);
    }

    @Override
    protected void engineNextBytes(byte[] bytes) {
        // Snappy names a temporary file when it loads. That must not shift the first seed's UUIDs, or collide with
        // another JVM's.
        boolean ours = StackWalker.getInstance()
                .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                        .skip(1)
                        .dropWhile(name -> name.startsWith("java."))
                        .findFirst())
                .filter(name -> name.startsWith("dev.deltalog."))
                .isPresent();
        (ours ? seeded : ThreadLocalRandom.current()).nextBytes(bytes);
    }

    @Override
    protected void engineSetSeed(byte[] seed) {}

    @Override
    protected byte[] engineGenerateSeed(int length) {
        return new byte[length];
    }

    private static final class SeededProvider extends Provider {
        SeededProvider() {
            super("SeededUuids", "1", "UUIDs that follow from a seed");
            putService(new Service(this, "SecureRandom", "Seeded", SeededUuids.class.getName(), null, null) {
                @Override
                public Object newInstance(Object parameter) {
                    return new SeededUuids();
                }
            });
        }
    }
}
