package duipai;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;

/** The standard streams of one run. They are opened afresh, so a program may close them. */
final class Streams {
    /** How System.out buffers decides what an unflushed program prints, and differs between JDKs. */
    private static final Method NEW_PRINT_STREAM = findNewPrintStream();

    private final FileInputStream in;
    private final FileOutputStream out, err;

    Streams(String[] paths) throws IOException {
        in = new FileInputStream(paths[0]);
        out = new FileOutputStream(paths[1]);
        err = new FileOutputStream(paths[2]);
        StandInSystem.in = in.getFD();
        StandInSystem.out = out.getFD();
        StandInSystem.err = err.getFD();
        StandInSystem.lines = null;
        System.setIn(new BufferedInputStream(in));
        try {
            System.setOut((PrintStream) NEW_PRINT_STREAM.invoke(null, out, "UTF-8"));
            System.setErr((PrintStream) NEW_PRINT_STREAM.invoke(null, err, "UTF-8"));
        } catch (ReflectiveOperationException problem) {
            throw new IOException(problem);
        }
    }

    /** Drops what is still buffered, as the end of a process does. */
    void close() {
        try {
            out.close();
            err.close();
            in.close();
        } catch (IOException problem) {
            throw new IllegalStateException(problem);
        }
    }

    private static Method findNewPrintStream() {
        for (Method method : System.class.getDeclaredMethods()) {
            if (method.getName().equals("newPrintStream")) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodError("System.newPrintStream");
    }
}
