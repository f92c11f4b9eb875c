package dev.deltalog.model.internal.json;

import java.util.List;
import java.util.Map;

/**
 * What a schema declares, for code that looks at JSON of any shape. Each codec's {@code shape()} gives its own.
 *
 * @param fields the wire names
 * @param nested by wire name, the fields that hold another record or a list of them
 */
public record RecordShape(Class<?> schema, boolean freeForm, List<String> fields, Map<String, RecordShape> nested) {}
