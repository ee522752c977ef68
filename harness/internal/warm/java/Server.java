package duipai;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/**
 * Runs one program again and again in this JVM. Its arguments are the program's
 * class folder and main class, and the paths of its three streams. The requests
 * on standard input and the replies on standard output are described in java.go.
 *
 * <p>This package keeps to Java 8, and has no lambdas, which would slow its start.
 */
public final class Server {
    private static final byte READY = 'R', REFUSED = 'X', ENDED = 'E', PULSE = '.';
    private static final OutputStream REPLIES = new FileOutputStream(FileDescriptor.out);

    private static final Properties PROPERTIES = System.getProperties();
    private static final Locale LOCALE = Locale.getDefault();
    private static final Locale DISPLAY = Locale.getDefault(Locale.Category.DISPLAY);
    private static final Locale FORMAT = Locale.getDefault(Locale.Category.FORMAT);

    private Server() {}

    public static void main(String[] args) throws IOException {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        new Pulse().start();
        String[] paths = {args[2], args[3], args[4]};
        Program program;
        try {
            program = new Program(args[0], args[1]);
            new Streams(paths).close();
        } catch (Exception | LinkageError problem) {
            String reason = problem instanceof Refusal ? problem.getMessage() : problem.toString();
            REPLIES.write(((char) REFUSED + reason).getBytes(StandardCharsets.UTF_8));
            return;
        }
        PROPERTIES.setProperty("java.class.path", args[0]);
        REPLIES.write(READY);
        try {
            while (true) {
                String[] arguments = readArguments(requests);
                resetGlobals();
                Run run = new Run(program, new Streams(paths), arguments);
                int status = run.complete();
                if (!run.leftJvmFit()) {
                    Runtime.getRuntime().halt(status);
                }
                REPLIES.write(ByteBuffer.allocate(5).put(ENDED).putInt(status).array());
            }
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static String[] readArguments(DataInputStream requests) throws IOException {
        String[] arguments = new String[requests.readInt()];
        for (int i = 0; i < arguments.length; i++) {
            byte[] bytes = new byte[requests.readInt()];
            requests.readFully(bytes);
            // As the launcher decodes them; a plain process gets them unharmed on Windows.
            arguments[i] = new String(bytes, File.separatorChar == '/' ? PROPERTIES.getProperty("sun.jnu.encoding") : "UTF-8");
        }
        return arguments;
    }

    /** Undoes what the last run may have set in the JDK's own classes. Rules refuses the rest. */
    private static void resetGlobals() {
        System.setProperties((Properties) PROPERTIES.clone());
        Locale.setDefault(LOCALE);
        Locale.setDefault(Locale.Category.DISPLAY, DISPLAY);
        Locale.setDefault(Locale.Category.FORMAT, FORMAT);
        TimeZone.setDefault(null);
        Thread.setDefaultUncaughtExceptionHandler(null);
    }

    /** Ends the JVM, even in the middle of a run, once nobody is left to read its replies. */
    private static final class Pulse extends Thread {
        Pulse() {
            super("duipai");
            setDaemon(true);
        }

        @Override
        public void run() {
            try {
                while (true) {
                    sleep(1000);
                    REPLIES.write(PULSE);
                }
            } catch (IOException | InterruptedException gone) {
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
