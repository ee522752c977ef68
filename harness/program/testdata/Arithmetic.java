import java.util.*;
import java.util.function.*;

// With no argument, nothing overflows by accident. An argument names a line that does.
public class Arithmetic {
    static final int MOD = (int) 1e9 + 7;
    static int[] cells = {Integer.MAX_VALUE, 1 + 1};
    int field = cells[1] * 2, other = field + 1;

    enum Step {
        UP(cells[1] - 1) {};
        final int size;
        Step(int size) { this.size = size; }
    }

    @Override
    public int hashCode() { return 31 * cells[0] + field; }

    public static void main(String[] args) {
        int big = cells[0], i = 0;
        Integer boxed = big;
        char letter = 'a';
        byte small = 1 + 2;
        long mixed = big * 0x9E3779B97F4A7C15L;
        IntBinaryOperator add = (a, b) -> a + b;
        switch (args.length * (i - -1)) {
            case MOD - MOD: break;
            default:
                if (args[0].equals("product")) mixed = big * 2;
                if (args[0].equals("boxed")) boxed += letter;
                if (args[0].equals("cell")) cells[i + 0] -= /* é */ -1;
                if (args[0].equals("narrowed")) big += 1L;
                if (args[0].equals("lambda")) add.applyAsInt(big, 1);
        }
        int[] counts = new int[i + 2];
        counts[i++] += 5;
        letter += 1;
        i *= 2 + small;
        i += 1.5;
        System.out.print("" + i + 1 + (letter - 'a') + counts[0] + " " + mixed + " " + new Arithmetic().hashCode() + " " + Step.UP.size);
    }
}
