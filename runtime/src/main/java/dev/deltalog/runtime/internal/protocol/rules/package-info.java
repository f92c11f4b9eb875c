/** What a rule is, and the rules that each table feature brings. The entry of a feature in the registry names its class here. */
@NullMarked
package dev.deltalog.runtime.internal.protocol.rules;

import org.jspecify.annotations.NullMarked;
