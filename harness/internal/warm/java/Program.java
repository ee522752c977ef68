package duipai;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/** The user's classes, read and rewritten once. Each run defines them anew, and so has fresh statics. */
final class Program {
    final boolean writesFiles;
    private final Map<String, byte[]> classes = new HashMap<>();
    private final String mainClass;

    Program(String folder, String mainClass) throws IOException, Refusal, ClassNotFoundException {
        this.mainClass = mainClass;
        Map<String, ClassFile> files = new HashMap<>();
        read(new File(folder), "", files);
        boolean writes = false;
        for (Map.Entry<String, ClassFile> entry : files.entrySet()) {
            Rules.check(entry.getValue(), files.keySet());
            writes |= Rules.writesFiles(entry.getValue());
            classes.put(entry.getKey().replace('/', '.'), entry.getValue().withStandIns());
        }
        writesFiles = writes;
        findMain(Class.forName(mainClass, false, newLoader()));
    }

    private static void read(File folder, String prefix, Map<String, ClassFile> files) throws IOException, Refusal {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                read(file, name + "/", files);
            } else if (name.endsWith(".class")) {
                files.put(name.substring(0, name.length() - ".class".length()), new ClassFile(file));
            }
        }
    }

    ClassLoader newLoader() {
        return new ClassLoader(Program.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] bytes = classes.get(name);
                if (bytes == null) {
                    // Asking the parent first would throw an exception for each of the program's classes.
                    return Class.forName(name, false, name.startsWith("java.") ? null : getParent());
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        };
    }

    void callMain(ClassLoader loader, String[] arguments) throws Throwable {
        Class<?> type = Class.forName(mainClass, true, loader);
        Method main = findMain(type);
        main.setAccessible(true);
        try {
            Object receiver = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    /** Accepts only what the launcher surely would, and leaves it to explain the rest. */
    private static Method findMain(Class<?> type) throws Refusal {
        Method found = null;
        for (Method method : type.getDeclaredMethods()) {
            int count = method.getParameterCount();
            if (method.getName().equals("main") && (count == 0 ? found == null : count == 1 && method.getParameterTypes()[0] == String[].class)) {
                found = method;
            }
        }
        if (found != null && found.getReturnType() == void.class) {
            int modifiers = found.getModifiers();
            if (Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers) && found.getParameterCount() == 1
                    || !Modifier.isPrivate(modifiers) && allowsInstanceMain(type)) {
                return found;
            }
        }
        throw new Refusal("its main method is unusual");
    }

    private static boolean allowsInstanceMain(Class<?> type) {
        try {
            return !Rules.BEFORE_JAVA_25 && type.getSuperclass() == Object.class && !Modifier.isAbstract(type.getModifiers())
                    && !Modifier.isPrivate(type.getDeclaredConstructor().getModifiers());
        } catch (NoSuchMethodException none) {
            return false;
        }
    }
}
