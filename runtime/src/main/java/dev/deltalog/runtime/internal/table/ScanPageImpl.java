package dev.deltalog.runtime.internal.table;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.ScanPage;
import dev.deltalog.runtime.internal.snapshot.PageToken;
import dev.deltalog.runtime.internal.snapshot.Pages;
import java.util.List;
import java.util.Optional;

/** The public face of a page. */
public final class ScanPageImpl extends ScanPage {
    private final Pages.Page page;

    public ScanPageImpl(Pages.Page page) {
        this.page = page;
    }

    public static long versionOf(String token) {
        return PageToken.parse(token).version();
    }

    @Override
    public List<AddFile> getFiles() {
        return page.files();
    }

    @Override
    public Optional<String> getNextToken() {
        return Optional.ofNullable(page.next()).map(PageToken::text);
    }

    @Override
    public String toString() {
        return "ScanPage{" + getFiles().size() + " files" + (page.next() == null ? ", the last}" : "}");
    }
}
