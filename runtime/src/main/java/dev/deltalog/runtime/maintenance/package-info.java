/** Jobs that maintain a table. Those that change it are plans, which can be inspected before they are applied. */
@NullMarked
@SchemaStyle
@KryoBinding
@CodecPackage("dev.deltalog.runtime.maintenance.internal")
package dev.deltalog.runtime.maintenance;

import dev.deltalog.generator.CodecPackage;
import dev.deltalog.generator.KryoBinding;
import dev.deltalog.model.SchemaStyle;
import org.jspecify.annotations.NullMarked;
