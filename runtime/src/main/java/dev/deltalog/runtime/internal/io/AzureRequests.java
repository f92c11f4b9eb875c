package dev.deltalog.runtime.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem;
import org.apache.hadoop.fs.azurebfs.constants.FSOperationType;
import org.apache.hadoop.fs.azurebfs.contracts.exceptions.AbfsRestOperationException;
import org.apache.hadoop.fs.azurebfs.services.AbfsBlobClient;
import org.apache.hadoop.fs.azurebfs.services.AbfsClient;
import org.apache.hadoop.fs.azurebfs.services.AbfsDfsClient;
import org.apache.hadoop.fs.azurebfs.services.AbfsHttpHeader;
import org.apache.hadoop.fs.azurebfs.services.AbfsRestOperation;
import org.apache.hadoop.fs.azurebfs.services.AbfsRestOperationType;
import org.apache.hadoop.fs.azurebfs.services.AbfsUriQueryBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Requests of Azure's REST interface that ABFS has no call for. They go through its own clients, and so have its
 * endpoint, credentials and retries.
 */
record AzureRequests(AzureBlobFileSystem abfs) {
    void putBlob(Path file, byte[] content, Map<String, String> condition) throws IOException {
        Map<String, String> headers = new HashMap<>(condition);
        headers.put("x-ms-blob-type", "BlockBlob");
        putToBlob(AbfsRestOperationType.PutBlob, "create-file", file, Map.of(), headers, content);
    }

    void putBlock(Path file, String id, byte[] content) throws IOException {
        putToBlob(
                AbfsRestOperationType.PutBlock,
                "write",
                file,
                Map.of("comp", "block", "blockid", id),
                Map.of(),
                content);
    }

    void putBlockList(Path file, List<String> ids, Map<String, String> condition) throws IOException {
        String list = ids.stream()
                .map(id -> "<Latest>" + id + "</Latest>")
                .collect(Collectors.joining(
                        "", "<?xml version=\"1.0\" encoding=\"utf-8\"?><BlockList>", "</BlockList>"));
        putToBlob(
                AbfsRestOperationType.PutBlockList,
                "write",
                file,
                Map.of("comp", "blocklist"),
                condition,
                list.getBytes(UTF_8));
    }

    /** The connector's rename on a hierarchical account, without its condition that the target be absent. */
    void renameOver(Path from, Path to) throws IOException {
        AbfsClient client = abfs.getAbfsStore().getClientHandler().getClient();
        List<AbfsHttpHeader> headers = ((List<?>) Hidden.RENAME_HEADERS.call(client, relative(from)))
                .stream()
                        .map(AbfsHttpHeader.class::cast)
                        .filter(header -> !header.getName().equals("If-None-Match"))
                        .collect(Collectors.toCollection(ArrayList::new));
        var query = (AbfsUriQueryBuilder) Hidden.RENAME_QUERY.call(client, relative(to), null);
        put(client, AbfsRestOperationType.RenamePath, to, query, headers, new byte[0]);
    }

    private void putToBlob(
            AbfsRestOperationType operation,
            String permission,
            Path file,
            Map<String, String> parameters,
            Map<String, String> moreHeaders,
            byte[] body)
            throws IOException {
        AbfsBlobClient client = abfs.getAbfsStore().getClientHandler().getBlobClient();
        var query = (AbfsUriQueryBuilder) Hidden.DEFAULT_QUERY.call(client);
        parameters.forEach(query::addQuery);
        Hidden.ADD_SAS_TOKEN.call(client, relative(file), permission, query);
        List<AbfsHttpHeader> headers = new ArrayList<>(client.createDefaultHeaders());
        moreHeaders.forEach((name, value) -> headers.add(new AbfsHttpHeader(name, value)));
        put(client, operation, file, query, headers, body);
    }

    private void put(
            AbfsClient client,
            AbfsRestOperationType operation,
            Path file,
            AbfsUriQueryBuilder query,
            List<AbfsHttpHeader> headers,
            byte[] body)
            throws IOException {
        Object url = Hidden.REQUEST_URL.call(client, relative(file), query.toString());
        var request = (AbfsRestOperation)
                Hidden.REQUEST.call(client, operation, "PUT", url, headers, body, 0, body.length, null);
        try {
            request.execute(AbfsLister.tracingContext(abfs, FSOperationType.CREATE));
        } catch (AbfsRestOperationException e) {
            IOException translated = switch (e.getStatusCode()) {
                case 401, 403 -> new AccessDeniedException(e.getMessage());
                case 409, 412 -> new FileAlreadyExistsException(e.getMessage());
                default -> new IOException(e.getMessage());
            };
            translated.initCause(e);
            throw translated;
        }
    }

    private static String relative(Path file) {
        return file.toUri().getPath();
    }

    /** A method that is not public in hadoop-azure 3.4.2 and 3.5.0. No public one signs a request with a body of ours. */
    private record Hidden(Class<?> owner, String name, List<Class<?>> parameters) {
        static final Hidden DEFAULT_QUERY = new Hidden(AbfsClient.class, "createDefaultUriQueryBuilder", List.of());
        static final Hidden ADD_SAS_TOKEN = new Hidden(
                AbfsClient.class,
                "appendSASTokenToQuery",
                List.of(String.class, String.class, AbfsUriQueryBuilder.class));
        static final Hidden REQUEST_URL =
                new Hidden(AbfsClient.class, "createRequestUrl", List.of(String.class, String.class));
        static final Hidden REQUEST = new Hidden(
                AbfsClient.class,
                "getAbfsRestOperation",
                List.of(
                        AbfsRestOperationType.class,
                        String.class,
                        URL.class,
                        List.class,
                        byte[].class,
                        int.class,
                        int.class,
                        String.class));
        static final Hidden RENAME_HEADERS =
                new Hidden(AbfsDfsClient.class, "getHeadersForRename", List.of(String.class));
        static final Hidden RENAME_QUERY =
                new Hidden(AbfsDfsClient.class, "getRenameQueryBuilder", List.of(String.class, String.class));

        Object call(AbfsClient client, @Nullable Object... arguments) throws IOException {
            try {
                Method method = owner.getDeclaredMethod(name, parameters.toArray(Class<?>[]::new));
                method.setAccessible(true);
                return method.invoke(client, arguments);
            } catch (ReflectiveOperationException | IllegalArgumentException e) {
                throw e.getCause() instanceof IOException failure
                        ? failure
                        : new IOException("Cannot call " + name + " in this version of hadoop-azure", e);
            }
        }
    }
}
