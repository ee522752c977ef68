package duipai;

import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Decides what a program may use in a shared JVM: nothing whose effect would outlast its run. */
final class Rules {
    static final String RUNTIME = "java/lang/Runtime";
    static final boolean BEFORE_JAVA_25 = Double.parseDouble(System.getProperty("java.specification.version")) < 25;

    private static final List<String> PACKAGES = words("java/io java/lang java/lang/runtime java/math java/nio java/nio/channels"
            + " java/nio/charset java/nio/file java/text java/time java/time/format java/time/temporal java/util java/util/concurrent"
            + " java/util/concurrent/atomic java/util/concurrent/locks java/util/function java/util/random java/util/regex"
            + " java/util/stream java/awt/geom");
    private static final List<String> CLASSES_ELSEWHERE = words("java/awt/Point java/awt/Polygon java/awt/Rectangle"
            + " java/lang/invoke/LambdaMetafactory java/lang/invoke/StringConcatFactory java/lang/invoke/ConstantBootstraps"
            + " java/lang/constant/ClassDesc java/lang/reflect/Array java/security/MessageDigest java/security/SecureRandom");
    private static final List<String> BANNED_CLASSES = words("java/lang/ClassLoader java/lang/Module java/lang/ProcessBuilder"
            + " java/lang/ProcessHandle java/lang/SecurityManager java/lang/StackWalker java/lang/ThreadGroup"
            + " java/util/ServiceLoader java/util/ResourceBundle java/util/concurrent/CompletableFuture"
            + " java/util/concurrent/ForkJoinPool java/util/concurrent/ForkJoinTask java/util/concurrent/CountedCompleter"
            + " java/util/concurrent/RecursiveAction java/util/concurrent/RecursiveTask java/nio/channels/FileLock");
    private static final List<String> BANNED_NAMES = words("deleteOnExit getAllStackTraces getThreadGroup inheritedChannel intern"
            + " loadLibrary newVirtualThreadPerTaskExecutor newWorkStealingPool ofVirtual setSecurityManager startVirtualThread");
    private static final List<String> BANNED_MEMBERS = words("java/lang/System.load java/nio/channels/FileChannel.lock"
            + " java/nio/channels/FileChannel.tryLock");
    private static final List<String> OF_CLASS = words("cast desiredAssertionStatus getComponentType getEnumConstants getName"
            + " getSimpleName isArray isAssignableFrom isInstance isPrimitive");
    private static final List<String> OF_RUNTIME = words("addShutdownHook availableProcessors exit freeMemory gc getRuntime halt"
            + " maxMemory totalMemory");
    private static final List<String> STOOD_IN = words("java/lang/System.exit java/lang/IO.readln java/io/FileDescriptor.in"
            + " java/io/FileDescriptor.out java/io/FileDescriptor.err");
    private static final List<String> WRITERS = words("java/io/FileOutputStream java/io/FileWriter java/io/PrintStream"
            + " java/io/PrintWriter java/io/RandomAccessFile java/util/Formatter");

    private Rules() {}

    private static List<String> words(String text) {
        return Arrays.asList(text.split(" "));
    }

    private static String fullName(ClassFile.Member member) {
        return member.owner.concat(".").concat(member.name);
    }

    static boolean hasStandIn(ClassFile.Member member) {
        return STOOD_IN.contains(fullName(member));
    }

    static void check(ClassFile file, Set<String> ownClasses) throws Refusal {
        for (ClassFile.Member member : file.members()) {
            // A member that is inherited from the JDK is named as the subclass's.
            boolean own = ownClasses.contains(member.owner) || member.owner.startsWith("[");
            if (own ? member.name.equals("parallelStream") || member.name.equals("getThreadGroup") : !allows(member)) {
                throw new Refusal("it uses " + fullName(member).replace('/', '.').replace(".<init>", ""));
            }
            // The JDK reads most of its own properties once.
            if (member.owner.equals("java/lang/System") && (member.name.startsWith("setPropert") || member.name.equals("getProperties"))) {
                for (String prefix : words("java. jdk. sun. user. file. line. stdin.")) {
                    if (file.hasText(prefix)) {
                        throw new Refusal("it may set one of the JDK's own properties");
                    }
                }
            }
        }
        if (file.hasText("finalize")) {
            throw new Refusal("it may have a finalizer");
        }
        if (file.hasText("/dev/") || file.hasText("/proc/")) {
            throw new Refusal("it names a file in /dev or /proc");
        }
    }

    private static boolean allows(ClassFile.Member member) {
        String owner = member.owner;
        if (owner.equals(RUNTIME) || owner.equals("java/lang/Class")) {
            return (owner.equals(RUNTIME) ? OF_RUNTIME : OF_CLASS).contains(member.name);
        }
        return (PACKAGES.contains(owner.substring(0, Math.max(owner.lastIndexOf('/'), 0))) || CLASSES_ELSEWHERE.contains(owner))
                && !BANNED_CLASSES.contains(owner) && !BANNED_NAMES.contains(member.name) && !BANNED_MEMBERS.contains(fullName(member))
                && !member.name.startsWith("parallel"); // the common pool's threads would stay
    }

    static boolean writesFiles(ClassFile file) {
        for (ClassFile.Member member : file.members()) {
            boolean byName = member.descriptor.startsWith("(Ljava/lang/String;") || member.descriptor.startsWith("(Ljava/io/File;");
            if (byName && member.name.equals("<init>") && WRITERS.contains(member.owner) || member.owner.startsWith("java/nio/file/")
                    || member.owner.equals("java/io/File") && words("createNewFile delete renameTo toPath").contains(member.name)) {
                return true;
            }
        }
        return false;
    }
}
