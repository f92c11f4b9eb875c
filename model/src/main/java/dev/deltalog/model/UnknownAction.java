package dev.deltalog.model;

/** A line without any action that this model knows. Being hidden, it keeps switches on actions open-ended. */
record UnknownAction(SingleAction line) implements Action {
    @Override
    public SingleAction wrap() {
        return line;
    }
}
