import java.util.*;

public class Gen {
    public static void main(String[] args) {
        Random random = new Random(Long.parseLong(args[0]));
        int n = 1 + random.nextInt(10);
        StringJoiner line = new StringJoiner(" ");
        for (int i = 0; i < n; i++) line.add(String.valueOf(random.nextInt(2001) - 1000));
        System.out.println(n);
        System.out.println(line);
    }
}
