package dev.deltalog.generator.internal.analysis;

import com.palantir.javapoet.ClassName;
import java.util.HashSet;
import java.util.Set;

/** An interface with {@code @WireType}, which has a codec of its own. */
public sealed interface SchemaModel extends TypeModel permits RecordModel, UnionModel {
    /** The annotated interface. */
    ClassName schema();

    String codecPackage();

    default ClassName jsonCodec() {
        return ClassName.get(codecPackage(), value().simpleName() + "Json");
    }

    /** Whether a value can be built without building one of the types that are being built around it. */
    boolean canBeBuiltInside(Set<ClassName> enclosing);

    /** The types that are being built around the parts of a value. */
    default Set<ClassName> enclosingParts(Set<ClassName> enclosing) {
        Set<ClassName> all = new HashSet<>(enclosing);
        all.add(value());
        return all;
    }
}
