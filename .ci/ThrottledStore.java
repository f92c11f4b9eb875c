import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;

/** Prints its own endpoint, answers so many requests with "slow down", and passes the rest to an S3 server. */
final class ThrottledStore {
    private static final String BODY = "<Error><Code>SlowDown</Code><Message>Reduce your request rate.</Message></Error>";
    private static final String SLOW_DOWN =
            "HTTP/1.1 503 Slow Down\r\nConnection: close\r\nContent-Length: " + BODY.length() + "\r\n\r\n" + BODY;

    public static void main(String[] args) throws IOException {
        URI store = URI.create(args[0]);
        ServerSocket server = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"));
        System.out.println("http://127.0.0.1:" + server.getLocalPort());
        for (int left = Integer.parseInt(args[1]); left > 0; left--) {
            try (Socket client = server.accept()) {
                client.getInputStream().read(new byte[65_536]);
                client.getOutputStream().write(SLOW_DOWN.getBytes(US_ASCII));
            }
        }
        while (true) {
            Socket client = server.accept();
            Socket upstream = new Socket(store.getHost(), store.getPort());
            pipe(client, upstream);
            pipe(upstream, client);
        }
    }

    private static void pipe(Socket from, Socket to) {
        new Thread(() -> {
                    try (to) {
                        from.getInputStream().transferTo(to.getOutputStream());
                    } catch (IOException e) {
                        // The other direction has closed.
                    }
                })
                .start();
    }
}
