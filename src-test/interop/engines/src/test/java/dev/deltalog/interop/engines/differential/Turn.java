package dev.deltalog.interop.engines.differential;

/** A step, and who is asked to make it. */
record Turn(Writer writer, Step step) {
    enum Writer {
        DELTALOG,
        SPARK
    }

    @Override
    public String toString() {
        return writer + " " + step;
    }
}
