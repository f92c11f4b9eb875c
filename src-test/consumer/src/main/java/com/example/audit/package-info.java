/** A small service that imports deltalog as any user would. */
@NullMarked
@SchemaStyle
@WireDocuments(root = AuditStateSchema.class)
package com.example.audit;

import dev.deltalog.generator.WireDocuments;
import dev.deltalog.model.SchemaStyle;
import org.jspecify.annotations.NullMarked;
