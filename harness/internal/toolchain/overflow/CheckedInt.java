package duipai;

/** The check that AddChecks puts into a program. */
public final class CheckedInt {
    private CheckedInt() {}

    /** Reports as UndefinedBehaviorSanitizer does, and halts, since the program could catch an exception. */
    public static int of(long value, String place) {
        if (value != (int) value) {
            System.err.println(place + ": runtime error: integer overflow: " + value + " does not fit in an int");
            Runtime.getRuntime().halt(1);
        }
        return (int) value;
    }
}
