import java.lang.management.ManagementFactory;
import java.util.function.IntUnaryOperator;

/** Fails as if miscompiled when C2 has removed an allocation, which any JDK does. */
public class Watcher {
    static class Box {
        int value;

        Box(int value) { this.value = value; }
    }

    static int first(int x) {
        Box box = new Box(x);
        synchronized (box) { return box.value; }
    }

    static int second(int x) { return new Box(x).value + 1; }
    static final IntUnaryOperator LAMBDA = x -> new Box(x).value + 2;
    static int harmless(int x) { return x * 31 + 7; }
    static int idle(int x) { return x ^ x >>> 3; }

    static long allocated() {
        return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean())
            .getThreadAllocatedBytes(Thread.currentThread().getId());
    }

    static int call(int which, int x) {
        return which == 1 ? first(x) : which == 2 ? second(x)
            : which == 3 ? LAMBDA.applyAsInt(x) : harmless(idle(x));
    }

    static boolean isRemoved(int which) {
        for (int i = 0; i < 20000; i++) call(which, i);
        long before = allocated();
        for (int i = 0; i < 2000; i++) call(which, i);
        return allocated() - before < 16000;
    }

    /** It is called once, so its only compiled code is entered from the running loop. */
    static boolean loop() {
        long before = allocated(), sum = 0;
        for (int i = 0; i < 1000000; i++) sum += new Box(i).value;
        return allocated() - before < 8000000 && sum > 0;
    }

    public static void main(String[] arguments) throws Exception {
        String mode = arguments[0];
        isRemoved(0);
        boolean one = mode.equals("loop") ? loop() : isRemoved(mode.equals("lambda") ? 3 : 1);
        boolean other = isRemoved(2);
        if (mode.equals("both") ? !(one && other) : mode.equals("either") ? !(one || other) : !one) return;
        System.out.println("wrong result");
        if (mode.equals("hang")) Thread.sleep(600000);
        System.exit(mode.equals("print") ? 0 : 1);
    }
}
