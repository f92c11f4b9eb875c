package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CommitCatalog;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.MemoryCatalog;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails each catalog call of an operation in turn, and looks at what is left. */
class CatalogFaultsTest {
    @TempDir
    Path folder;

    enum Fault {
        /** One call fails without effect. */
        DROPPED,
        /** One call takes effect, and its answer is lost. */
        ANSWER_LOST,
        /** One call takes effect, and nothing gets through from then on. */
        CUT_OFF,
        /** One call arrives twice, so that a commit collides with itself. Then nothing gets through. */
        REPEATED_THEN_DOWN,
        /** The same, but then the catalog refuses to answer, as when a token expires. */
        REPEATED_THEN_DENIED
    }

    private static final class Saboteur implements InvocationHandler {
        private final MemoryCatalog catalog;
        private final Fault fault;
        private int callsLeft;

        Saboteur(MemoryCatalog catalog, Fault fault, int callsBefore) {
            this.catalog = catalog;
            this.fault = fault;
            this.callsLeft = callsBefore;
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            try {
                return method.getName().equals("allows")
                        ? method.invoke(catalog, arguments)
                        : sabotage(method, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }

        private Object sabotage(Method method, Object[] arguments) throws IOException, ReflectiveOperationException {
            int left = callsLeft--;
            boolean repeats = fault == Fault.REPEATED_THEN_DOWN || fault == Fault.REPEATED_THEN_DENIED;
            if (left > 0 || (left < 0 && !repeats && fault != Fault.CUT_OFF)) {
                return method.invoke(catalog, arguments);
            }
            if (left == 0 && fault != Fault.DROPPED) {
                Object answer = method.invoke(catalog, arguments);
                if (repeats) {
                    return method.getName().equals("ratify") ? method.invoke(catalog, arguments) : answer;
                }
            }
            if (fault == Fault.REPEATED_THEN_DENIED) {
                throw new DeltaLogException("injected refusal of " + method.getName());
            }
            throw new IOException("injected at " + method.getName());
        }

        DeltaLog open(Path root) {
            return CatalogFaultsTest.open(root, (CommitCatalog)
                    Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {CommitCatalog.class}, this));
        }
    }

    private static DeltaLog open(Path root, CommitCatalog catalog) {
        return Logs.open(root, DeltaLogOptions.defaults().withCatalog(catalog));
    }

    private static void create(DeltaLog log) {
        log.createTable(TableFixture.SCHEMA, "p")
                .addFeature("catalogManaged")
                .setProperty("delta.checkpointInterval", "4")
                .commit("CREATE TABLE");
    }

    private static void append(DeltaLog log, String path) {
        log.snapshot().newTransaction().add(file(path, 1)).commit("WRITE");
    }

    @ParameterizedTest
    @EnumSource
    void aCommitHappensOrNotAndSaysWhich(Fault fault) {
        for (int call = 0; ; call++) {
            Path root = folder.resolve("fault at " + call);
            MemoryCatalog catalog = new MemoryCatalog();
            DeltaLog log = open(root, catalog);
            create(log);
            List.of("a", "b", "c").forEach(path -> catalog.commitWithoutPublishing(root, path));
            Saboteur saboteur = new Saboteur(catalog, fault, call);

            Throwable thrown = catchThrowable(() -> append(saboteur.open(root), "d"));

            long version = log.snapshot().getVersion();
            if (thrown instanceof CommitOutcomeUnknownException unknown) {
                assertThat(fault).isNotIn(Fault.DROPPED, Fault.ANSWER_LOST);
                assertThat(version == 3 || catalog.accepted.get(4).getContent().contains(unknown.getTxnId()))
                        .isTrue();
            } else {
                assertThat(version).as("after %s", thrown).isEqualTo(thrown == null ? 4 : 3);
            }
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(DeltaLogException.class).hasMessageContaining("injected");
            }
            assertThat(log.backfill()).isEqualTo(version);
            assertThat(Logs.paths(log.snapshot()))
                    .isEqualTo(List.of("a", "b", "c", "d").subList(0, (int) version));
            if (saboteur.callsLeft >= 0) {
                assertThat(thrown).isNull();
                assertThat(call)
                        .as("the calls of the backlog, the commit and its checkpoint")
                        .isGreaterThan(7);
                return;
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCreationHappensOrNotAndSaysWhich(Fault fault) {
        for (int call = 0; ; call++) {
            Path root = folder.resolve("fault at " + call);
            MemoryCatalog catalog = new MemoryCatalog();
            Saboteur saboteur = new Saboteur(catalog, fault, call);

            Throwable thrown = catchThrowable(() -> create(saboteur.open(root)));

            if (thrown != null) {
                assertThat(thrown).isInstanceOf(DeltaLogException.class).hasMessageContaining("injected");
            }
            if (!(thrown instanceof CommitOutcomeUnknownException)) {
                assertThat(catalog.accepted).hasSize(thrown == null ? 1 : 0);
                assertThat(open(root, catalog).exists()).isEqualTo(thrown == null);
            }
            if (saboteur.callsLeft >= 0) {
                assertThat(thrown).isNull();
                assertThat(call).isGreaterThan(2);
                return;
            }
        }
    }
}
