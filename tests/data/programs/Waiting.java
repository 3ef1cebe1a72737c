/** Keeps the JIT a little busy until its input closes. */
public class Waiting {
    public static void main(String[] a) throws Exception {
        Thread worker = new Thread(() -> {
            for (int i = 0;; i++) {
                String.format("%d %s", i, java.time.Instant.now());
                java.util.concurrent.locks.LockSupport.parkNanos(2000000);
            }
        });
        worker.setDaemon(true);
        worker.start();
        System.out.println("ready");
        System.in.read();
    }
}
