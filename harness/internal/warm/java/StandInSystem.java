package duipai;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;

/** Takes the place of the static members of System, FileDescriptor and IO that stand for the whole process. */
public final class StandInSystem {
    public static FileDescriptor in, out, err;
    static BufferedReader lines;

    private StandInSystem() {}

    public static void exit(int status) {
        Run.current.exit(status);
    }

    public static synchronized String readln() {
        if (lines == null) {
            lines = new BufferedReader(new InputStreamReader(System.in, Charset.forName(System.getProperty("stdin.encoding", "UTF-8"))));
        }
        try {
            return lines.readLine();
        } catch (IOException problem) {
            throw new IOError(problem);
        }
    }

    public static String readln(String prompt) {
        System.out.print(prompt);
        System.out.flush();
        return readln();
    }
}
