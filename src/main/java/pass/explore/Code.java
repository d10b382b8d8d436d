package pass.explore;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LUSHR;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * A piece of bytecode: a value, which pushes a long, or a statement, which may list commands as enabled. Every
 * generated method has the parameters of {@link Routines#enable}, so any piece can move into a method of its own.
 */
abstract class Code {
    static final String DESCRIPTOR = "([JLjava/util/function/IntToLongFunction;[II)J";

    private static final int STATE = 0;
    private static final int MEMOS = 1;
    private static final int ENABLED = 2;
    private static final int COUNT = 3;

    /** At least the number of bytes emitted. */
    final int size;

    final boolean isStatement;

    private Code(int ownSize, boolean isStatement, List<Code> children) {
        int total = ownSize;
        for (Code child : children) {
            total += child.size;
        }
        this.size = total;
        this.isStatement = isStatement;
    }

    static Code nothing() {
        return new Sequence(List.of());
    }

    abstract void emit(MethodVisitor out);

    /** Jumps if the truth of this value is {@code when}. */
    void jump(MethodVisitor out, boolean when, Label target) {
        emit(out);
        out.visitInsn(L2I);
        out.visitJumpInsn(when ? IFNE : IFEQ, target);
    }

    /** Emits a whole method, in which a statement returns the count. */
    void emitBody(MethodVisitor out) {
        out.visitCode();
        emit(out);
        if (isStatement) {
            new Argument().emit(out);
        }
        out.visitInsn(LRETURN);
        out.visitMaxs(0, 0);
        out.visitEnd();
    }

    private static void push(MethodVisitor out, int value) {
        if (value == (short) value) {
            out.visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
        } else {
            out.visitLdcInsn(value);
        }
    }

    static final class Constant extends Code {
        private final long value;

        Constant(long value) {
            super(7, false, List.of());
            this.value = value;
        }

        @Override
        void emit(MethodVisitor out) {
            out.visitLdcInsn(value);
        }
    }

    /** One word of the state. */
    static final class Word extends Code {
        private final int word;

        Word(int word) {
            super(9, false, List.of());
            this.word = word;
        }

        @Override
        void emit(MethodVisitor out) {
            out.visitVarInsn(ALOAD, STATE);
            push(out, word);
            out.visitInsn(LALOAD);
        }
    }

    /** The method's last parameter. */
    static final class Argument extends Code {
        Argument() {
            super(6, false, List.of());
        }

        @Override
        void emit(MethodVisitor out) {
            out.visitVarInsn(ILOAD, COUNT);
            out.visitInsn(I2L);
        }
    }

    /** A value that the interpreter has worked out. */
    static final class Recall extends Code {
        private final int memo;

        Recall(int memo) {
            super(13, false, List.of());
            this.memo = memo;
        }

        @Override
        void emit(MethodVisitor out) {
            out.visitVarInsn(ALOAD, MEMOS);
            push(out, memo);
            out.visitMethodInsn(INVOKEINTERFACE, "java/util/function/IntToLongFunction", "applyAsLong", "(I)J", true);
        }
    }

    /** Leaves the state to the interpreter. */
    static final class GiveUp extends Code {
        GiveUp() {
            super(12, false, List.of());
        }

        @Override
        void emit(MethodVisitor out) {
            out.visitTypeInsn(NEW, "java/lang/ArithmeticException");
            out.visitInsn(DUP);
            out.visitMethodInsn(INVOKESPECIAL, "java/lang/ArithmeticException", "<init>", "()V", false);
            out.visitInsn(ATHROW);
        }
    }

    /** An instruction on two longs, or a static method on them, of {@link Math} unless another owner is given. */
    static final class Binary extends Code {
        private final int opcode;
        private final String owner;
        private final String method;
        private final Code left;
        private final Code right;

        Binary(int opcode, Code left, Code right) {
            this(opcode, "", "", left, right);
        }

        Binary(String method, Code left, Code right) {
            this("java/lang/Math", method, left, right);
        }

        Binary(String owner, String method, Code left, Code right) {
            this(INVOKESTATIC, owner, method, left, right);
        }

        private Binary(int opcode, String owner, String method, Code left, Code right) {
            super(3, false, List.of(left, right));
            this.opcode = opcode;
            this.owner = owner;
            this.method = method;
            this.left = left;
            this.right = right;
        }

        @Override
        void emit(MethodVisitor out) {
            left.emit(out);
            right.emit(out);
            if (opcode == INVOKESTATIC) {
                out.visitMethodInsn(opcode, owner, method, "(JJ)J", false);
                return;
            } else if (opcode == LSHL || opcode == LUSHR) {
                out.visitInsn(L2I);
            }
            out.visitInsn(opcode);
        }
    }

    /** A truth value that is found by jumping. */
    private abstract static class Test extends Code {
        Test(int ownSize, List<Code> children) {
            super(ownSize + 9, false, children);
        }

        @Override
        void emit(MethodVisitor out) {
            new Conditional(this, new Constant(1), new Constant(0)).emit(out);
        }
    }

    static final class Comparison extends Test {
        private final int ifTrue;
        private final int ifFalse;
        private final Code left;
        private final Code right;

        /** The opcodes are those that jump when the comparison holds, and when it does not. */
        Comparison(int ifTrue, int ifFalse, Code left, Code right) {
            super(0, List.of(left, right));
            this.ifTrue = ifTrue;
            this.ifFalse = ifFalse;
            this.left = left;
            this.right = right;
        }

        @Override
        void jump(MethodVisitor out, boolean when, Label target) {
            left.emit(out);
            right.emit(out);
            out.visitInsn(LCMP);
            out.visitJumpInsn(when ? ifTrue : ifFalse, target);
        }
    }

    /** Is {@code result} if some operand is {@code deciding}, looking from the left, and else the opposite. */
    static final class Junction extends Test {
        private final boolean deciding;
        private final boolean result;
        private final List<Code> operands;

        Junction(boolean deciding, boolean result, List<Code> operands) {
            super(7, operands);
            this.deciding = deciding;
            this.result = result;
            this.operands = operands;
        }

        @Override
        void jump(MethodVisitor out, boolean when, Label target) {
            Label end = new Label();
            for (int i = 0; i < operands.size() - 1; i++) {
                operands.get(i).jump(out, deciding, when == result ? target : end);
            }
            operands.get(operands.size() - 1).jump(out, deciding == (when == result), target);
            out.visitLabel(end);
        }
    }

    /** On two values or two statements. */
    static final class Conditional extends Code {
        private final Code condition;
        private final Code then;
        private final Code otherwise;

        Conditional(Code condition, Code then, Code otherwise) {
            super(3, then.isStatement, List.of(condition, then, otherwise));
            this.condition = condition;
            this.then = then;
            this.otherwise = otherwise;
        }

        @Override
        void emit(MethodVisitor out) {
            Label other = new Label();
            Label end = new Label();
            condition.jump(out, false, other);
            then.emit(out);
            if (otherwise.size > 0) {
                out.visitJumpInsn(GOTO, end);
            }
            out.visitLabel(other);
            otherwise.emit(out);
            out.visitLabel(end);
        }
    }

    /** Picks a case by a value that fits in an int. The keys ascend. */
    static final class Switch extends Code {
        static final int BYTES_PER_CASE = 11;

        private final Code selector;
        private final int[] keys;
        private final List<Code> cases;

        Switch(Code selector, int[] keys, List<Code> cases) {
            super(selector.size + 32 + BYTES_PER_CASE * keys.length, cases.get(0).isStatement, cases);
            this.selector = selector;
            this.keys = keys;
            this.cases = cases;
        }

        @Override
        void emit(MethodVisitor out) {
            Label[] labels = new Label[keys.length];
            for (int i = 0; i < labels.length; i++) {
                labels[i] = new Label();
            }
            Label none = new Label();
            Label end = new Label();
            selector.emit(out);
            out.visitInsn(L2I);
            // The optimising compiler turns dense keys into a jump table.
            out.visitLookupSwitchInsn(none, keys, labels);
            for (int i = 0; i < labels.length; i++) {
                out.visitLabel(labels[i]);
                cases.get(i).emit(out);
                out.visitJumpInsn(GOTO, end);
            }
            out.visitLabel(none);
            (isStatement ? nothing() : new Constant(0)).emit(out);
            out.visitLabel(end);
        }
    }

    static final class Call extends Code {
        private final String owner;
        private final String method;

        Call(String owner, String method, boolean isStatement) {
            super(11, isStatement, List.of());
            this.owner = owner;
            this.method = method;
        }

        @Override
        void emit(MethodVisitor out) {
            invoke(out, STATE);
            if (isStatement) {
                out.visitInsn(L2I);
                out.visitVarInsn(ISTORE, COUNT);
            }
        }

        /** Passes on the four parameters that start at a local variable. */
        void invoke(MethodVisitor out, int first) {
            for (int parameter = STATE; parameter <= COUNT; parameter++) {
                out.visitVarInsn(parameter == COUNT ? ILOAD : ALOAD, first + parameter);
            }
            out.visitMethodInsn(INVOKESTATIC, owner, method, DESCRIPTOR, false);
        }
    }

    static final class Sequence extends Code {
        private final List<Code> statements;

        Sequence(List<Code> statements) {
            super(0, true, statements);
            this.statements = statements;
        }

        @Override
        void emit(MethodVisitor out) {
            for (Code statement : statements) {
                statement.emit(out);
            }
        }
    }

    /** Lists a command as enabled. */
    static final class Enable extends Code {
        private final int command;

        Enable(int command) {
            super(9, true, List.of());
            this.command = command;
        }

        @Override
        void emit(MethodVisitor out) {
            out.visitVarInsn(ALOAD, ENABLED);
            out.visitVarInsn(ILOAD, COUNT);
            push(out, command);
            out.visitInsn(IASTORE);
            out.visitIincInsn(COUNT, 1);
        }
    }

    static final class SetCount extends Code {
        private final int count;

        SetCount(int count) {
            super(4, true, List.of());
            this.count = count;
        }

        @Override
        void emit(MethodVisitor out) {
            push(out, count);
            out.visitVarInsn(ISTORE, COUNT);
        }
    }

    /** Lists the commands of all parts, or none if some part lists none. It must not hold another, except by a call. */
    static final class AllOrNone extends Code {
        static final int BYTES_PER_PART = 9;

        private static final int AT_START = 4;
        private static final int BEFORE_PART = 5;

        private final List<Code> parts;

        AllOrNone(List<Code> parts) {
            super(9 + BYTES_PER_PART * parts.size(), true, parts);
            this.parts = parts;
        }

        @Override
        void emit(MethodVisitor out) {
            Label none = new Label();
            Label end = new Label();
            copy(out, COUNT, AT_START);
            for (Code part : parts) {
                copy(out, COUNT, BEFORE_PART);
                part.emit(out);
                out.visitVarInsn(ILOAD, COUNT);
                out.visitVarInsn(ILOAD, BEFORE_PART);
                out.visitJumpInsn(IF_ICMPEQ, none);
            }
            out.visitJumpInsn(GOTO, end);
            out.visitLabel(none);
            copy(out, AT_START, COUNT);
            out.visitLabel(end);
        }

        private static void copy(MethodVisitor out, int from, int to) {
            out.visitVarInsn(ILOAD, from);
            out.visitVarInsn(ISTORE, to);
        }
    }
}
