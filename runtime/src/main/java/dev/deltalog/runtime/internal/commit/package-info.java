/** Takes a transaction through validation, the conflict check and put-if-absent. */
@NullMarked
package dev.deltalog.runtime.internal.commit;

import org.jspecify.annotations.NullMarked;
