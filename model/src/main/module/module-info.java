/**
 * The actions of the Delta Lake transaction log. The module is open, since serializers such as Kryo use reflection.
 *
 * <p>The build adds this descriptor to the finished jar, so that the model is compiled and tested on the class path.
 */
open module dev.deltalog.model {
    // Code that is generated in a user's module names these too.
    requires transitive com.fasterxml.jackson.annotation;
    requires transitive com.fasterxml.jackson.core;
    requires transitive com.fasterxml.jackson.databind;
    requires static transitive org.jspecify;
    requires static com.esotericsoftware.kryo;
    requires static tools.jackson.databind;

    // Without these, a processor could not read the annotations on the model's schemas.
    requires static dev.deltalog.generator;
    requires static org.immutables.value.annotations;

    exports dev.deltalog.model;
    exports dev.deltalog.model.types;

    // For generated code, and for the runtime, which may be on the class path. They are not API.
    exports dev.deltalog.model.internal;
    exports dev.deltalog.model.internal.jackson3;
    exports dev.deltalog.model.internal.json;
    exports dev.deltalog.model.internal.kryo;
    exports dev.deltalog.model.internal.spring;
}
