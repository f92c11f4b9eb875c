package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A cursor over the tokens of JSON. Each method means what its namesake in Jackson's {@code JsonParser} does. */
public interface JsonTokens {
    JsonToken currentToken();

    JsonToken nextToken() throws IOException;

    @Nullable
    String nextFieldName() throws IOException;

    /** As {@link #nextFieldName}, but gives the name's index, {@link NameIndex#OTHER} or {@link NameIndex#END}. */
    default int nextFieldIndex(NameIndex names) throws IOException {
        String name = nextFieldName();
        return name == null ? NameIndex.END : names.indexOf(name);
    }

    /** After a field's whole value, may pass over following fields whose names are not in the index. It checks their syntax. */
    default void skipOtherFields(NameIndex names) throws IOException {}

    String currentName() throws IOException;

    String getText() throws IOException;

    /** As {@link #getText}, for a caller that may never need the text. It can be asked at any later time. */
    default Supplier<String> deferText() throws IOException {
        String text = getText();
        return () -> text;
    }

    /** Whether the current token is an integer that {@link #getLongValue} can give. */
    boolean isLong() throws IOException;

    int getIntValue() throws IOException;

    long getLongValue() throws IOException;

    float getFloatValue() throws IOException;

    double getDoubleValue() throws IOException;

    void skipChildren() throws IOException;

    /** After a whole value, whether nothing but white space is left. */
    boolean hasEnded() throws IOException;
}
