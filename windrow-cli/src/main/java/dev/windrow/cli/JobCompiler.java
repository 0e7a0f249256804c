package dev.windrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles one source file to a jar whose manifest names the main class. */
final class JobCompiler {
    private JobCompiler() {}

    static byte[] compile(JobSource source, String classPath) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw CommandException.failure(
                    System.getProperty("java.home") + " has no compiler. Set JAVA_HOME to a JDK, 17 or later.");
        }
        // Inline concatenation spares a short job the start-up of the dynamic kind.
        List<String> options =
                List.of("-classpath", classPath, "-sourcepath", "", "-proc:none", "-g", "-XDstringConcat=inline");
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (ClassCollector output = new ClassCollector(compiler.getStandardFileManager(null, null, UTF_8))) {
            JavacTask task = (JavacTask)
                    compiler.getTask(null, output, diagnostics, options, null, List.of(new SourceFile(source)));
            Optional<String> mainClass = mainClass(source, ElementFilter.typesIn(task.analyze()));
            task.generate();
            failOnErrors(source, diagnostics);
            return jar(
                    output.classes,
                    mainClass.orElseThrow(() -> CommandException.failure(source.file()
                            + " has no main method. Add 'public static void main(String[] args)' to its class.")));
        }
    }

    /** The class named after the file if that has a main method, or else the first that has. */
    private static Optional<String> mainClass(JobSource source, List<TypeElement> classes) {
        return classes.stream()
                .filter(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                        .anyMatch(JobCompiler::isMain))
                .min(Comparator.comparing(type -> !source.fileName().equals(type.getSimpleName() + ".java")))
                .map(type -> type.getQualifiedName().toString());
    }

    private static boolean isMain(ExecutableElement method) {
        List<String> parameters = method.getParameters().stream()
                .map(parameter -> parameter.asType().toString().replace("...", "[]"))
                .toList();
        return method.getSimpleName().contentEquals("main")
                && (parameters.isEmpty() || parameters.equals(List.of("java.lang.String[]")));
    }

    private static void failOnErrors(JobSource source, DiagnosticCollector<JavaFileObject> diagnostics) {
        String errors = diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(Object::toString)
                .collect(Collectors.joining("\n"));
        if (!errors.isEmpty()) {
            throw CommandException.failure(source.file() + " does not compile:\n" + errors);
        }
    }

    private static byte[] jar(Map<String, ByteArrayOutputStream> classes, String mainClass) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            for (Map.Entry<String, ByteArrayOutputStream> compiled : classes.entrySet()) {
                jar.putNextEntry(new JarEntry(JobJar.entryName(compiled.getKey())));
                compiled.getValue().writeTo(jar);
            }
        }
        return bytes.toByteArray();
    }

    private static final class SourceFile extends SimpleJavaFileObject {
        private final JobSource source;

        SourceFile(JobSource source) {
            super(source.file().toUri(), Kind.SOURCE);
            this.source = source;
        }

        @Override
        public String getName() {
            return source.file().toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source.text();
        }

        /** As with {@code java Job.java}, a public class need not be named after its file. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }

    private static final class ClassCollector extends ForwardingJavaFileManager<JavaFileManager> {
        private final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

        ClassCollector(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(sibling.toUri(), kind) {
                @Override
                public OutputStream openOutputStream() {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    classes.put(className, bytes);
                    return bytes;
                }
            };
        }
    }
}
