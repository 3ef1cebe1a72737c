/** Sees whether escape analysis removed an allocation, and calls that wrong. */
public class Escapes {
    static final class Point { int x, y; Point(int x, int y) { this.x = x; this.y = y; } }

    static int length(int n) { Point p = new Point(n, n + 1); return p.x * p.x + p.y * p.y; }

    static int calls(int count) { int sum = 0; for (int i = 0; i < count; i++) sum += length(i); return sum; }

    public static void main(String[] args) {
        for (int round = 0; round < 20; round++) {
            System.gc();
            long before = Runtime.getRuntime().freeMemory();
            calls(200_000);
            if (before - Runtime.getRuntime().freeMemory() < 1_000_000) {
                System.out.println("nothing was allocated in round " + round);
                System.exit(3);
            }
        }
    }
}
