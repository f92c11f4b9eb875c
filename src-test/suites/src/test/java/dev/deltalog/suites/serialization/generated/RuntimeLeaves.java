package dev.deltalog.suites.serialization.generated;

import dev.deltalog.generator.internal.arbitraries.GenerateArbitraries;
import dev.deltalog.suites.arbitraries.LeafArbitraries;

/** Asks for arbitraries of the generated values in the runtime's public packages. */
@GenerateArbitraries({"dev.deltalog.runtime.follow", "dev.deltalog.runtime.maintenance", "dev.deltalog.runtime.reports"
})
public class RuntimeLeaves extends LeafArbitraries {}
