package duipai;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** One run of the program, which begins and ends as a JVM of its own would. */
final class Run implements Runnable {
    private static final int MOST_PARKED = 256;
    private static final long UNWINDING_MILLIS = 100;

    static volatile Run current;
    private static ThreadGroup group = newGroup();
    private static int parkedInAll;

    private final Program program;
    private final Streams streams;
    private final String[] arguments;
    private final Thread server = Thread.currentThread();

    private final List<Thread> hooks = new ArrayList<>();
    private final List<Thread> parked = new ArrayList<>();
    private boolean shuttingDown, ended;
    private int status;

    Run(Program program, Streams streams, String[] arguments) {
        this.program = program;
        this.streams = streams;
        this.arguments = arguments;
    }

    private static ThreadGroup newGroup() {
        return new ThreadGroup(Thread.currentThread().getThreadGroup().getParent(), "main");
    }

    /** Runs the program to its end, and returns its exit status. */
    int complete() {
        current = this;
        Thread main = new Thread(group, this, "main");
        main.setContextClassLoader(program.newLoader());
        main.start();
        try {
            for (Thread next = main; next != null; next = anyUserThread()) {
                next.join();
            }
            for (Thread hook : startHooks()) {
                hook.join();
            }
        } catch (InterruptedException halted) {
            // The program has chosen its own end.
        }
        synchronized (this) {
            end(status);
            Thread.interrupted();
            return status;
        }
    }

    /** The program's main thread. */
    @Override
    public void run() {
        Thread main = Thread.currentThread();
        try {
            program.callMain(main.getContextClassLoader(), arguments);
        } catch (Throwable uncaught) {
            synchronized (this) {
                if (ended) {
                    return;
                }
                status = 1;
            }
            dropOurFrames(uncaught, Collections.newSetFromMap(new IdentityHashMap<Throwable, Boolean>()));
            main.getUncaughtExceptionHandler().uncaughtException(main, uncaught);
        }
    }

    private static void dropOurFrames(Throwable thrown, Set<Throwable> seen) {
        if (thrown == null || !seen.add(thrown)) {
            return;
        }
        StackTraceElement[] frames = thrown.getStackTrace();
        int kept = frames.length;
        if (kept > 1 && frames[kept - 2].getClassName().equals(Run.class.getName())
                || kept > 2 && frames[kept - 3].getClassName().equals(Run.class.getName())) {
            while (kept > 0 && frames[kept - 1].getClassName().matches("(duipai|java|jdk|sun)\\..*")) {
                kept--;
            }
            thrown.setStackTrace(Arrays.copyOf(frames, kept));
        }
        dropOurFrames(thrown.getCause(), seen);
        for (Throwable suppressed : thrown.getSuppressed()) {
            dropOurFrames(suppressed, seen);
        }
    }

    private static List<Thread> liveThreads() {
        for (int room = 8; ; room *= 2) {
            Thread[] threads = new Thread[room];
            int count = group.enumerate(threads);
            if (count < room) {
                return Arrays.asList(threads).subList(0, count);
            }
        }
    }

    private static Thread anyUserThread() {
        for (Thread thread : liveThreads()) {
            if (!thread.isDaemon()) {
                return thread;
            }
        }
        return null;
    }

    synchronized void addHook(Thread hook) {
        if (shuttingDown) {
            throw new IllegalStateException("Shutdown in progress");
        }
        if (hook.isAlive() || hooks.contains(hook)) {
            throw new IllegalArgumentException(hook.isAlive() ? "Hook already running" : "Hook previously registered");
        }
        hooks.add(hook);
    }

    /** The first caller gets the hooks that it started. Later ones wait, as in any JVM, for the end. */
    private synchronized List<Thread> startHooks() throws InterruptedException {
        while (shuttingDown && !ended) {
            wait();
        }
        if (ended) {
            return Collections.emptyList();
        }
        shuttingDown = true;
        List<Thread> started = new ArrayList<>();
        for (Thread hook : hooks) {
            if (hook.getState() == Thread.State.NEW) {
                hook.start();
                started.add(hook);
            }
        }
        return started;
    }

    void exit(int code) {
        List<Thread> started = null;
        while (true) {
            try {
                started = started == null ? startHooks() : started;
                for (Thread hook : started) {
                    hook.join();
                }
                halt(code);
            } catch (InterruptedException ignored) {
                // Nothing interrupts a real exit.
            }
        }
    }

    /**
     * Ends the run, and never returns. Unwinding the thread runs catch and finally blocks that a real
     * exit would skip. With the streams closed they can only be seen through files, so the thread of
     * a program that may write files is parked for good instead.
     */
    void halt(int code) {
        synchronized (this) {
            if (program.writesFiles) {
                parked.add(Thread.currentThread());
            }
            if (!ended) {
                end(code);
                server.interrupt();
            }
        }
        while (program.writesFiles) {
            Thread.interrupted();
            LockSupport.park();
        }
        throw new Error("the program has exited");
    }

    private void end(int code) {
        ended = true;
        status = code;
        streams.close();
        notifyAll();
    }

    /** Reports whether nothing of the program still runs, or takes up much of the next run's memory. */
    boolean leftJvmFit() {
        long deadline = System.nanoTime() + (program.writesFiles ? 0 : UNWINDING_MILLIS * 1_000_000);
        try {
            for (Thread left = anyUnparkedThread(); left != null; left = anyUnparkedThread()) {
                if (System.nanoTime() >= deadline) {
                    return false;
                }
                left.join(1);
            }
        } catch (InterruptedException unexpected) {
            return false;
        }
        current = null;
        if (parked.isEmpty()) {
            return true;
        }
        group = newGroup();
        if (heapIsCrowded()) {
            System.gc();
        }
        return ++parkedInAll < MOST_PARKED && !heapIsCrowded();
    }

    private synchronized Thread anyUnparkedThread() {
        for (Thread thread : liveThreads()) {
            if (!parked.contains(thread)) {
                return thread;
            }
        }
        return null;
    }

    private static boolean heapIsCrowded() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 8;
    }
}
