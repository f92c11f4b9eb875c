package dev.deltalog.runtime.internal.checkpoint;

/** A new checkpoint was to name sidecars of the last one, which a clean-up has become free to delete. Nothing was published. */
public final class SupersededBaseException extends RuntimeException {
    SupersededBaseException() {
        super("Another checkpoint has appeared, or the commits have expired");
    }
}
