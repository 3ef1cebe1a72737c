"""--pid, on processes that the tests start. None of them may be harmed."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import DATA, ToolTest, command, needs_jdk

NOBODY = 65534
needs_root = unittest.skipUnless(os.geteuid() == 0, "needs root, to be another user")


def can_unshare():
    return (
        subprocess.run(
            "unshare --pid --mount --fork true", shell=True, capture_output=True
        ).returncode
        == 0
    )


def wait_for(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end, "waited for a minute"
        time.sleep(0.05)


def thread_names(pid):
    return {path.read_text().strip() for path in Path(f"/proc/{pid}/task").glob("*/comm")}


@needs_jdk
@unittest.skipUnless(Path("/proc/self/maps").exists(), "needs Linux")
class Process(ToolTest):
    @classmethod
    def setUpClass(cls):
        cls.classes = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.classes.chmod(0o755)
        subprocess.run(["javac", "-d", cls.classes, DATA / "programs/Waiting.java"], check=True)

    def start(self, *words, **options):
        process = subprocess.Popen(
            words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=self.classes,
            **options,
        )
        self.addCleanup(self.stop, process)
        return process

    def stop(self, process):
        if process.stdin.closed:
            return
        process.send_signal(signal.SIGCONT)
        process.communicate()

    def java(self, *options, before=(), **more):
        jvm = self.start(*before, "java", *options, "-cp", ".", "Waiting", **more)
        for line in jvm.stdout:
            if line == "ready\n":
                return jvm
        self.fail("the JVM did not start")

    def assert_unharmed(self, process):
        """It still runs, and printed nothing, such as a thread dump."""
        self.assertIsNone(process.poll())
        self.assertEqual((process.communicate()[0], process.returncode), ("", 0))

    def look(self, process, *options):
        return self.json("doctor", "--fail-on=never", f"--pid={process.pid}", *options)

    def test_the_answer_opens_with_the_state(self):
        jvm = self.java("-Dpassword=hunter", "-XX:TieredStopAtLevel=3")
        text = self.tool("doctor", f"--pid={jvm.pid}").out
        self.assertRegex(
            text,
            rf"^pid {jvm.pid}\n  Code cache .*\n  Compiles +\d+ a second.*\n.*CPU.*\n  Queues",
        )
        self.assertIn("[jit-restricted]", text)
        self.assertNotIn("hunter", text)
        total = self.total(f"--pid={jvm.pid}")
        self.assertEqual((total["complete"], total["compiled"]), (False, None))
        self.assertGreater(total["since_start"]["compiled"], 10)
        self.assertFalse(Path(f"/tmp/.attach_pid{jvm.pid}").exists())
        self.assertFalse(any("JFR" in name for name in thread_names(jvm.pid)))
        self.assert_unharmed(jvm)

    def test_a_full_code_cache_even_without_hsperfdata(self):
        jvm = self.java(
            "-XX:-UsePerfData",
            "-Xcomp",
            "-XX:ReservedCodeCacheSize=2500k",
            "-XX:-UseCodeCacheFlushing",
            "-XX:IncreaseFirstTierCompileThresholdAt=99",
        )
        self.assertEqual(self.look(jvm)["findings"][0]["id"], "code-cache-full")

    def test_no_attach_leaves_no_thread(self):
        jvm = self.java()
        [state] = self.look(jvm, "--no-attach")["states"]
        self.assertEqual((state["compiled"] > 0, state["code_cache_bytes"]), (True, None))
        self.assertNotIn("Attach Listener", thread_names(jvm.pid))

    def test_a_recording_under_way_is_read(self):
        jvm = self.java("-XX:StartFlightRecording:+jdk.Compilation#threshold=0ms")
        wait_for(lambda: self.total(f"--pid={jvm.pid}", "--no-attach")["compiled"])

    def test_what_is_no_jvm_gets_no_signal(self):
        other = self.start("cat")
        self.assertIn("not a JVM", self.tool("doctor", f"--pid={other.pid}", status=2).err)
        self.assert_unharmed(other)
        self.assertIn("no such process", self.tool("doctor", f"--pid={other.pid}", status=2).err)
        self.assertIn("--pid=4711", self.tool("doctor", "4711", status=2, cwd=self.scratch).err)

    def test_a_jvm_that_is_starting_gets_no_signal(self):
        jvm = self.start(
            "java", "-XX:+UnlockDiagnosticVMOptions", "-XX:+PauseAtStartup", "-cp", ".", "Waiting"
        )
        pause = self.classes / f"vm.paused.{jvm.pid}"
        wait_for(pause.exists)
        done = self.tool("doctor", f"--pid={jvm.pid}")
        pause.unlink()
        self.assertIn("still starting", done.err)
        self.assertEqual(jvm.stdout.readline(), "ready\n")
        self.assert_unharmed(jvm)

    def test_a_jvm_that_a_signal_would_kill_or_upset_gets_none(self):
        for option, words in ("-Xrs", "-Xrs"), ("-XX:+DisableAttachMechanism", "DisableAttach"):
            jvm = self.java(option)
            if option == "-Xrs":
                wait_for(Path(f"/tmp/.java_pid{jvm.pid}").exists)
                Path(f"/tmp/.java_pid{jvm.pid}").unlink()
            done = self.tool("doctor", f"--pid={jvm.pid}")
            self.assertIn(words, done.err)
            self.assertIn("since the start", done.out)
            self.assert_unharmed(jvm)

    def test_a_stopped_jvm_is_given_up_on(self):
        jvm = self.java()
        jvm.send_signal(signal.SIGSTOP)
        wait_for(lambda: "State:\tT" in Path(f"/proc/{jvm.pid}/status").read_text())
        self.assertIn("stopped", self.tool("doctor", f"--pid={jvm.pid}").err)
        jvm.send_signal(signal.SIGCONT)
        self.assert_unharmed(jvm)

    def test_planted_files_are_not_trusted(self):
        jvm, victim = self.java(), self.scratch / "victim"
        trigger, planted = Path(f"/tmp/.attach_pid{jvm.pid}"), Path(f"/tmp/.java_pid{jvm.pid}")
        self.addCleanup(trigger.unlink, missing_ok=True)
        self.addCleanup(planted.unlink, missing_ok=True)
        trigger.symlink_to(victim)
        self.assertIn(".attach_pid", self.tool("doctor", f"--pid={jvm.pid}").err)
        self.assertFalse(victim.exists())
        with socket.socket(socket.AF_UNIX) as server:
            server.bind(str(planted))
            server.listen()
            self.assertIn("not its own", self.tool("doctor", f"--pid={jvm.pid}").err)
            with server.accept()[0] as client:
                self.assertEqual(client.recv(99), b"")
        self.assert_unharmed(jvm)

    def watched_files(self, jvm):
        return [
            path
            for path in Path(f"/proc/{jvm.pid}/fd").iterdir()
            if "vlog-watch" in os.path.realpath(path)
        ]

    def test_a_watch_gives_compiles_and_is_switched_off(self):
        jvm = self.java()
        self.assertGreater(self.total(f"--pid={jvm.pid}", "--watch=2s")["compiled"], 0)
        self.assertEqual(self.watched_files(jvm), [])
        self.assert_unharmed(jvm)

    def test_an_interrupt_switches_the_watch_off(self):
        jvm = self.java()
        tool = self.start(*command("doctor", f"--pid={jvm.pid}", "--watch=600s"))
        wait_for(lambda: self.watched_files(jvm))
        log = self.watched_files(jvm)[0].resolve()
        tool.send_signal(signal.SIGTERM)
        self.assertIn("Code cache", tool.communicate()[0])
        self.assertEqual((self.watched_files(jvm), log.exists()), ([], False))

    def test_one_file_has_several_jvms_and_tells_of_an_exit(self):
        first, second, file = self.java("-Xint"), self.java(), self.scratch / "jit.prom"
        tool = self.start(
            *command(
                "doctor",
                "--follow",
                "--format=prometheus",
                "-o",
                file,
                f"--pid={first.pid}",
                f"--pid={second.pid}",
            )
        )
        wait_for(file.exists)
        self.assertIn(
            f'vlog_finding{{id="jit-restricted",severity="warning",pid="{first.pid}"}} 1',
            file.read_text(),
        )
        self.assertIn(f'vlog_code_cache_bytes{{pid="{second.pid}"}} ', file.read_text())
        self.assert_unharmed(first)
        wait_for(lambda: f'vlog_up{{pid="{first.pid}"}} 0' in file.read_text())
        self.assertNotIn("jit-restricted", file.read_text())
        self.assertIn(f'vlog_up{{pid="{second.pid}"}} 1', file.read_text())
        self.assert_unharmed(second)
        self.assertIn("has exited", tool.communicate()[0])
        self.assertEqual(tool.returncode, 0)

    @needs_root
    def test_root_reads_another_users_jvm(self):
        jvm = self.java(user=NOBODY, group=NOBODY)
        if not os.access(f"/proc/{jvm.pid}/root", os.R_OK):
            self.assertIn("SYS_PTRACE", self.tool("doctor", f"--pid={jvm.pid}", status=2).err)
        else:
            self.assertGreater(self.look(jvm, "--watch=1s")["states"][0]["code_cache_bytes"], 0)
        self.assert_unharmed(jvm)

    @needs_root
    def test_another_users_jvm_gets_a_message(self):
        jvm = self.java()
        # Without its capabilities, root is like any other user to a process that has them.
        powerless = ["setpriv", "--bounding-set=-all", *command("doctor", f"--pid={jvm.pid}")]
        done = subprocess.run(powerless, capture_output=True, text=True)
        self.assertEqual(done.returncode, 2)
        self.assertIn("permission denied; run as its user", done.stderr)
        self.assert_unharmed(jvm)

    @unittest.skipUnless(shutil.which("unshare") and can_unshare(), "needs the right to unshare")
    def test_a_jvm_in_a_container(self):
        inside = 'mount -t tmpfs none /tmp && cp Waiting.class /tmp && cd /tmp && exec "$@"'
        outer = self.java(
            before=[
                "unshare",
                "--pid",
                "--mount",
                "--fork",
                "--mount-proc",
                "sh",
                "-c",
                inside,
                "sh",
            ]
        )
        pid = Path(f"/proc/{outer.pid}/task/{outer.pid}/children").read_text().strip()
        [state] = self.json("doctor", f"--pid={pid}", "--watch=1s")["states"]
        self.assertGreater(min(state["code_cache_bytes"], state["compiled"]), 0)
