package dev.deltalog.generator.internal.parquet;

import dev.deltalog.generator.internal.SchemaProcessor;
import dev.deltalog.generator.internal.analysis.RecordModel;
import dev.deltalog.generator.internal.analysis.SchemaAnalyzer;
import java.io.IOException;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;

/** Generates the Parquet codecs that a {@link GenerateParquet} package asks for. */
public final class ParquetProcessor extends SchemaProcessor {
    public ParquetProcessor() {
        super(GenerateParquet.class);
    }

    @Override
    protected void generate(Element annotated, SchemaAnalyzer analyzer) throws IOException {
        GenerateParquet trigger = Objects.requireNonNull(annotated.getAnnotation(GenerateParquet.class));
        String target = ((PackageElement) annotated).getQualifiedName().toString();
        for (RecordModel model :
                analyzer.analyzeNamedBy(annotated, trigger::value).withNested()) {
            write(target, new ParquetCodecEmitter(model, target).emit(), annotated);
        }
    }
}
