package duipai;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Rewrites copies of Java sources, so that each sum, difference and product of ints is made in 64 bits and checked.
 * Arithmetic on longs, and all of a hashCode method, is left alone: that is where programs wrap around on purpose.
 */
public final class AddChecks extends TreePathScanner<Void, Void> {
    private static final List<String> INT_TYPES = Arrays.asList("int", "java.lang.Integer");
    private static final List<String> OTHER_WHOLE_TYPES = Arrays.asList("byte", "short", "char", "long", "java.lang.Long");

    private final JavacTask task;
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final String name;
    private final String source;

    private final StringBuilder result = new StringBuilder();
    private int copiedUpTo;

    private AddChecks(JavacTask task, CompilationUnitTree unit, String name) throws IOException {
        this.task = task;
        this.trees = Trees.instance(task);
        this.unit = unit;
        this.name = name;
        this.source = unit.getSourceFile().getCharContent(true).toString();
    }

    /** The arguments are javac's options, "--", and then each copy's path and the name that its owner knows it by. */
    public static void main(String[] args) throws IOException {
        int separator = Arrays.asList(args).indexOf("--");
        Map<File, String> names = new LinkedHashMap<>();
        for (int i = separator + 1; i < args.length; i += 2) {
            names.put(new File(args[i]), args[i + 1]);
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        List<String> options = Arrays.asList(args).subList(0, separator);
        JavacTask task = (JavacTask) compiler.getTask(null, files, null, options, null, files.getJavaFileObjectsFromFiles(names.keySet()));
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        List<String> namesInOrder = new ArrayList<>(names.values());
        for (CompilationUnitTree unit : units) {
            String rewritten = new AddChecks(task, unit, namesInOrder.remove(0)).rewrite();
            Files.write(Paths.get(unit.getSourceFile().toUri()), rewritten.getBytes(StandardCharsets.UTF_8));
        }
    }

    private String rewrite() {
        scan(unit, null);
        insert(source.length(), "");
        return result.toString();
    }

    @Override
    public Void visitMethod(MethodTree method, Void unused) {
        return method.getName().contentEquals("hashCode") ? null : super.visitMethod(method, unused);
    }

    /** Turns a + b into check((long) (a) + b). */
    @Override
    public Void visitBinary(BinaryTree sum, Void unused) {
        if (operatorOf(sum) == null || !INT_TYPES.contains(typeOf(sum)) || isConstant(sum) || !isAhead(sum)) {
            return super.visitBinary(sum, unused);
        }
        insert(startOf(sum), " duipai.CheckedInt.of((long) (");
        scan(sum.getLeftOperand(), unused);
        insert(endOf(sum.getLeftOperand()), ")");
        scan(sum.getRightOperand(), unused);
        insert(endOf(sum), ", " + placeOf(sum) + ")");
        return null;
    }

    /** Turns a += b into a = check((long) (a) + (b)), unless reading a twice has an effect. */
    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree update, Void unused) {
        String valueType = typeOf(update.getExpression());
        boolean isWhole = INT_TYPES.contains(valueType) || OTHER_WHOLE_TYPES.contains(valueType);
        Tree variable = update.getVariable();
        if (operatorOf(update) == null || !INT_TYPES.contains(typeOf(variable)) || !isWhole || hasEffect(variable) || !isAhead(update)) {
            return super.visitCompoundAssignment(update, unused);
        }
        String variableText = source.substring(startOf(variable), endOf(variable));
        insert(endOf(variable), " = duipai.CheckedInt.of((long) (" + variableText + ") " + operatorOf(update) + " (");
        copiedUpTo = startOf(update.getExpression());
        scan(update.getExpression(), unused);
        insert(endOf(update), "), " + placeOf(update) + ")");
        return null;
    }

    private static String operatorOf(Tree tree) {
        switch (tree.getKind()) {
            case PLUS:
            case PLUS_ASSIGNMENT:
                return "+";
            case MINUS:
            case MINUS_ASSIGNMENT:
                return "-";
            case MULTIPLY:
            case MULTIPLY_ASSIGNMENT:
                return "*";
            default:
                return null;
        }
    }

    /** A constant must stay one, as it may be a case label or fill a byte. */
    private boolean isConstant(Tree tree) {
        if (tree instanceof BinaryTree) {
            return isConstant(((BinaryTree) tree).getLeftOperand()) && isConstant(((BinaryTree) tree).getRightOperand());
        } else if (tree instanceof UnaryTree) {
            return isConstant(((UnaryTree) tree).getExpression());
        } else if (tree instanceof ParenthesizedTree) {
            return isConstant(((ParenthesizedTree) tree).getExpression());
        } else if (tree instanceof TypeCastTree) {
            return isConstant(((TypeCastTree) tree).getExpression());
        }
        Element element = trees.getElement(pathTo(tree));
        return tree instanceof LiteralTree || element instanceof VariableElement && ((VariableElement) element).getConstantValue() != null;
    }

    private static boolean hasEffect(Tree variable) {
        List<Tree> effects = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree part, Void unused) {
                if (part instanceof MethodInvocationTree || part instanceof NewClassTree || part instanceof UnaryTree
                        || part instanceof AssignmentTree || part instanceof CompoundAssignmentTree) {
                    effects.add(part);
                }
                return super.scan(part, unused);
            }
        }.scan(variable, null);
        return !effects.isEmpty();
    }

    /** Code that the compiler has added, or that it lists twice, has no place in the text that is left. */
    private boolean isAhead(Tree tree) {
        return startOf(tree) >= copiedUpTo && endOf(tree) > startOf(tree);
    }

    private void insert(int position, String text) {
        result.append(source, copiedUpTo, position).append(text);
        copiedUpTo = position;
    }

    private TreePath pathTo(Tree part) {
        return new TreePath(getCurrentPath(), part);
    }

    private String typeOf(Tree tree) {
        TypeMirror type = trees.getTypeMirror(pathTo(tree));
        return String.valueOf(type);
    }

    private int startOf(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private int endOf(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    /** Returns a string literal with the file and line. */
    private String placeOf(Tree tree) {
        return task.getElements().getConstantExpression(name + ":" + unit.getLineMap().getLineNumber(startOf(tree)));
    }
}
