package dev.windrow.cli;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** A compiled job, loaded into this JVM. Its loader is never closed: the job's threads may outlive its main method. */
final class JobJar {
    private final ClassLoader loader;
    private final String mainClass;

    private JobJar(ClassLoader loader, String mainClass) {
        this.loader = loader;
        this.mainClass = mainClass;
    }

    static JobJar load(Path jar) throws IOException {
        return new JobJar(new JobLoader(jar.toUri().toURL()), mainClassOf(jar));
    }

    /** A job that Spark has loaded, along with its libraries. */
    static JobJar loadedBy(ClassLoader loader, String mainClass) {
        return new JobJar(loader, mainClass);
    }

    static String mainClassOf(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            return file.getManifest().getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
        }
    }

    static String entryName(String className) {
        return className.replace('.', '/') + ".class";
    }

    boolean defines(String className) {
        return placeOf(className).equals(placeOf(mainClass));
    }

    /** The jar that a class is loaded from, as the start of a URL. */
    private String placeOf(String className) {
        String entry = entryName(className);
        String url = String.valueOf(loader.getResource(entry));
        return url.substring(0, url.lastIndexOf("!/") + 1);
    }

    /**
     * Calls any form of main method that Java 25 does: static or not, with or without arguments.
     *
     * @throws InvocationTargetException with what the job threw
     */
    void runMain(List<String> arguments) throws InvocationTargetException {
        Thread.currentThread().setContextClassLoader(loader);
        try {
            Class<?> type = loader.loadClass(mainClass);
            Method main = mainMethod(type);
            main.setAccessible(true);
            Object receiver = Modifier.isStatic(main.getModifiers()) ? null : instantiate(type);
            if (main.getParameterCount() == 0) {
                main.invoke(receiver);
            } else {
                main.invoke(receiver, (Object) arguments.toArray(new String[0]));
            }
        } catch (InvocationTargetException e) {
            throw e;
        } catch (ExceptionInInitializerError e) {
            throw new InvocationTargetException(Objects.requireNonNullElse(e.getCause(), e));
        } catch (ReflectiveOperationException e) {
            throw CommandException.failure(
                    "cannot call the main method of " + mainClass + " (" + e + "). Make it static.");
        }
    }

    private static Method mainMethod(Class<?> type) throws NoSuchMethodException {
        try {
            return type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException e) {
            return type.getDeclaredMethod("main");
        }
    }

    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** Looks in the job first, so that an older build of it on the class path is not run in its place. */
    private static final class JobLoader extends URLClassLoader {
        JobLoader(URL jar) {
            super(new URL[] {jar}, JobJar.class.getClassLoader());
        }

        @Override
        public @Nullable URL getResource(String name) {
            URL own = findResource(name);
            return own == null ? super.getResource(name) : own;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (findResource(entryName(name)) == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? findClass(name) : loaded;
        }
    }
}
