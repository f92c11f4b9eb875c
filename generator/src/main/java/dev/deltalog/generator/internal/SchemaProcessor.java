package dev.deltalog.generator.internal;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.deltalog.generator.internal.analysis.InvalidSchemaException;
import dev.deltalog.generator.internal.analysis.SchemaAnalyzer;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.QualifiedNameable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;

/**
 * The base of a processor for one annotation. A schema that names a class which Immutables has yet to generate is put
 * off until the next round, and an invalid schema becomes a compile error on the offending element.
 */
public abstract class SchemaProcessor extends AbstractProcessor {
    private final Class<? extends Annotation> trigger;

    // These are names because an element is no longer valid in the next round.
    private final Set<String> deferred = new LinkedHashSet<>();
    private final Set<String> sources = new LinkedHashSet<>();
    private final Set<String> reported = new LinkedHashSet<>();

    protected SchemaProcessor(Class<? extends Annotation> trigger) {
        this.trigger = trigger;
    }

    /** Emits everything for one annotated type or package. Analyse first and write last, as analysis may defer. */
    protected abstract void generate(Element annotated, SchemaAnalyzer analyzer) throws IOException;

    @Override
    public final Set<String> getSupportedAnnotationTypes() {
        return Set.of(trigger.getName());
    }

    @Override
    public final SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public final boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        List<Element> pending = takeDeferred();
        pending.addAll(round.getElementsAnnotatedWith(trigger));
        ElementFilter.typesIn(round.getRootElements())
                .forEach(type -> sources.add(type.getQualifiedName().toString()));
        SchemaAnalyzer analyzer = new SchemaAnalyzer(processingEnv, sources);
        for (Element annotated : pending) {
            try {
                generate(annotated, analyzer);
            } catch (InvalidSchemaException e) {
                if (e.mayResolveLater() && !round.processingOver()) {
                    deferred.add(
                            ((QualifiedNameable) annotated).getQualifiedName().toString());
                } else {
                    error(e.element(), e.explanation());
                }
            } catch (IOException e) {
                error(annotated, "Cannot write the generated file: " + e);
            }
        }
        return false;
    }

    protected final void write(String packageName, TypeSpec type, Element origin) throws IOException {
        JavaFile.builder(
                        packageName,
                        type.toBuilder().addOriginatingElement(origin).build())
                .addFileComment("Generated from $L. Change that declaration, not this file.", origin)
                .skipJavaLangImports(true)
                .indent("    ")
                .build()
                .writeTo(processingEnv.getFiler());
    }

    protected final void error(Element element, String message) {
        // A broken schema is met again through each schema that nests it.
        if (reported.add(element.getEnclosingElement() + "#" + element + message)) {
            processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, message, element);
        }
    }

    private List<Element> takeDeferred() {
        Elements elements = processingEnv.getElementUtils();
        List<Element> found = new ArrayList<>();
        for (String name : deferred) {
            Element type = elements.getTypeElement(name);
            found.add(type != null ? type : elements.getPackageElement(name));
        }
        deferred.clear();
        return found;
    }
}
