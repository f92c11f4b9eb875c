package dev.deltalog.suites.types;

import dev.deltalog.generator.WireType;
import java.io.Serializable;
import java.util.List;
import org.immutables.value.Value;

/** Fills that repeat. */
@Value.Immutable
@WireType(array = true)
@StripesJson.Binding
public interface StripesSchema extends Serializable {
    /** From left to right. */
    List<Fill> getFills();
}
