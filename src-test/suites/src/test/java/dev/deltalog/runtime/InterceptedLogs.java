package dev.deltalog.runtime;

import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Store;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Opens a local table whose every storage call passes through a test's hands. */
public final class InterceptedLogs {
    private static final Set<String> NO_ROUND_TRIP =
            Set.of("qualify", "listsFromName", "keepsNames", "forgetNames", "toString", "hashCode", "equals");

    private InterceptedLogs() {}

    /** The real call. */
    public interface Call {
        Object proceed() throws IOException;
    }

    /** Sees each call as its method and the name of its file, such as {@code stat _last_checkpoint}. */
    public interface Interceptor {
        Object around(String description, Call call) throws IOException;
    }

    /** It reads on the calling thread, so that calls come in a repeatable order. */
    public static DeltaLog open(Path root, Interceptor interceptor) {
        return open(root, interceptor, false, DeltaLogOptions.defaults().withThreads(1));
    }

    /** The same, for a table that is taken to be on an object store. */
    public static DeltaLog openAsRemote(Path root, Interceptor interceptor) {
        return open(root, interceptor, true, DeltaLogOptions.defaults().withThreads(1));
    }

    /** A listener in the options counts the calls before the interceptor sees them. */
    public static DeltaLog open(Path root, Interceptor interceptor, boolean remote, DeltaLogOptions options) {
        TableContext table = TableContext.of(
                new Configuration(false),
                new org.apache.hadoop.fs.Path(root.toString()),
                DeltaLogOptions.defaults().withThreads(options.getThreads().orElse(1)));
        return new DeltaLogImpl(new TableContext(
                        new Storage(intercept(table.storage().store(), interceptor, remote)),
                        table.elsewhere(),
                        table.root(),
                        table.logPath(),
                        table.fileKeys(),
                        table.workers(),
                        options)
                .within(MemoryBudget.OF_HEAP));
    }

    private static Store intercept(Store real, Interceptor interceptor, boolean remote) {
        return (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    Call call = () -> {
                        try {
                            return method.invoke(real, arguments);
                        } catch (InvocationTargetException | IllegalAccessException e) {
                            if (e.getCause() instanceof IOException failure) {
                                throw failure;
                            }
                            throw e.getCause() instanceof RuntimeException failure
                                    ? failure
                                    : new IllegalStateException(e);
                        }
                    };
                    if (method.getName().equals("isRemote")) {
                        return remote;
                    }
                    if (NO_ROUND_TRIP.contains(method.getName())) {
                        return call.proceed();
                    }
                    String name = arguments[0].toString().replaceAll(".*/", "").replaceAll("0{10,}(?=\\d)", "");
                    return interceptor.around(method.getName() + " " + name, call);
                });
    }
}
