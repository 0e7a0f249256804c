package dev.windrow.internal.codec;

import java.io.IOException;
import java.io.InputStream;

/** Loads its own copies of a test class and of those nested in it, as a job's loader on an executor would. */
final class IsolatingLoader extends ClassLoader {
    private final String prefix;

    IsolatingLoader(Class<?> member) {
        super(member.getClassLoader());
        prefix = member.getNestHost().getName();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(prefix) || findLoadedClass(name) != null) {
            return super.loadClass(name, resolve);
        }
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
