package duipai;

/** Takes the place of java.lang.Runtime. A program that uses any other member of it is refused. */
public final class StandInRuntime {
    private static final StandInRuntime INSTANCE = new StandInRuntime();

    private StandInRuntime() {}

    public static StandInRuntime getRuntime() {
        return INSTANCE;
    }

    public void exit(int status) {
        Run.current.exit(status);
    }

    public void halt(int status) {
        Run.current.halt(status);
    }

    public void addShutdownHook(Thread hook) {
        Run.current.addHook(hook);
    }

    public void gc() {
        System.gc();
    }

    public int availableProcessors() {
        return Runtime.getRuntime().availableProcessors();
    }

    public long freeMemory() {
        return Runtime.getRuntime().freeMemory();
    }

    public long totalMemory() {
        return Runtime.getRuntime().totalMemory();
    }

    public long maxMemory() {
        return Runtime.getRuntime().maxMemory();
    }
}
