/** Names every file of a {@code _delta_log} directory, and tells them apart. Nothing here touches a file system. */
@NullMarked
package dev.deltalog.runtime.files;

import org.jspecify.annotations.NullMarked;
