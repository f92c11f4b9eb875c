package dev.deltalog.generator.internal.analysis;

import dev.deltalog.generator.WireType;
import java.util.Comparator;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Finds the schemas of a package, so that nobody keeps a list of them. */
public final class SchemaPackages {
    private SchemaPackages() {}

    /** The wire types of the package, by name. Finding none is an error on {@code asker}. */
    public static List<TypeElement> schemasIn(String packageName, Element asker, Elements elements) {
        PackageElement found = elements.getPackageElement(packageName);
        List<TypeElement> types = found == null ? List.of() : ElementFilter.typesIn(found.getEnclosedElements());
        List<TypeElement> schemas = types.stream()
                .filter(type -> type.getAnnotation(WireType.class) != null)
                .sorted(Comparator.comparing(type -> type.getSimpleName().toString()))
                .toList();
        if (schemas.isEmpty()) {
            throw new InvalidSchemaException(
                    asker,
                    "The package " + packageName + " has no @WireType. Declare one there, or drop this annotation.");
        }
        return schemas;
    }
}
