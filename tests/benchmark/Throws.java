/** Throws N: fills a flight recording with N errors, at about 75 bytes each. */
public class Throws {
    static volatile Object last;

    public static void main(String[] args) {
        for (int i = Integer.parseInt(args[0]); i > 0; i--)
            last = new Error("x" + i);
    }
}
