package pass.explore;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V1_5;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import pass.explore.Code.Call;

/** Spreads {@link Code} of any size over methods that the JIT compiler accepts, and over classes that hold them. */
final class Assembler {
    /**
     * A piece has at most three parts of this size, or a list of twice this size: well under HotSpot's 8000 bytes.
     * Small methods are also cheap to compile again when the search reaches a branch that was never taken.
     */
    private static final int PIECE_BYTES = 1500;
    /** Too few to fill a constant pool. */
    private static final int CLASS_BYTES = 60_000;

    private final Map<String, byte[]> classes = new HashMap<>();
    private ClassWriter writer = begin();
    private int bytes;
    private int methods;

    /** The code itself if it is small, else a call of it. */
    Code fit(Code code) {
        return code.size <= PIECE_BYTES ? code : outline(code);
    }

    /** Joins any number of pieces by an associative operation. */
    Code join(List<Code> pieces, Function<List<Code>, Code> operation) {
        List<Code> groups = new ArrayList<>();
        int first = 0;
        int size = 0;
        for (int i = 0; i < pieces.size(); i++) {
            if (size > PIECE_BYTES) {
                groups.add(outline(operation.apply(pieces.subList(first, i))));
                first = i;
                size = 0;
            }
            size += pieces.get(i).size + Code.AllOrNone.BYTES_PER_PART;
        }
        if (groups.isEmpty()) {
            return fit(operation.apply(pieces));
        }
        groups.add(outline(operation.apply(pieces.subList(first, pieces.size()))));
        return join(groups, operation);
    }

    Code sequence(List<Code> statements) {
        return join(statements, Code.Sequence::new);
    }

    Code conditional(Code condition, Code then, Code otherwise) {
        return fit(new Code.Conditional(condition, then, otherwise));
    }

    /** A switch with any number of cases but none. The keys ascend. */
    Code select(Code selector, int[] keys, List<Code> cases) {
        Code whole = new Code.Switch(selector, keys, cases);
        if (whole.size <= 2 * PIECE_BYTES) {
            return fit(whole);
        }
        int half = keys.length / 2;
        return conditional(
                new Code.Comparison(IFLT, IFGE, selector, new Code.Constant(keys[half])),
                select(selector, Arrays.copyOf(keys, half), cases.subList(0, half)),
                select(selector, Arrays.copyOfRange(keys, half, keys.length), cases.subList(half, keys.length)));
    }

    /** Loads all code so far, with these bodies for the two methods. */
    Routines load(Code enable, Code evaluate) {
        Call[] bodies = {outline(enable), outline(evaluate)};
        String[] names = {"enable", "evaluate"};
        for (int i = 0; i < bodies.length; i++) {
            MethodVisitor out = writer.visitMethod(ACC_PUBLIC, names[i], Code.DESCRIPTOR, null, null);
            bodies[i].invoke(out, 1);
            out.visitInsn(LRETURN);
            out.visitMaxs(0, 0);
        }
        MethodVisitor constructor = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(0, 0);
        String name = className();
        classes.put(name, writer.toByteArray());
        try {
            return new Loader(classes)
                    .findClass(name)
                    .asSubclass(Routines.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the generated code does not load", e);
        }
    }

    private Call outline(Code code) {
        if (bytes > CLASS_BYTES) {
            classes.put(className(), writer.toByteArray());
            writer = begin();
            bytes = 0;
        }
        String name = "part" + methods++;
        code.emitBody(writer.visitMethod(ACC_STATIC, name, Code.DESCRIPTOR, null, null));
        bytes += code.size;
        return new Call(className(), name, code.isStatement);
    }

    private ClassWriter begin() {
        ClassWriter next = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        // This version needs no stack map frames, which take long to compute on a cold JVM.
        next.visit(V1_5, ACC_PUBLIC, className(), null, "java/lang/Object", new String[] {"pass/explore/Routines"});
        return next;
    }

    private String className() {
        return "Generated" + classes.size();
    }

    /** Each program has its own, so that its code is unloaded with it. */
    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super(Routines.class.getClassLoader());
            this.classes = classes;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
