"""vlog-run and vlog-bisect."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

from support import DATA, ToolTest, command, needs_jdk

STAND_IN = [sys.executable, "-S", Path(__file__).with_name("openj9_stand_in.py")]
OPENJ9 = os.environ.get("VLOG_OPENJ9_JAVA")


class Experiment(ToolTest):
    def setUp(self):
        super().setUp()
        for name in "work", "tmp":
            (self.scratch / name).mkdir()
        self.place = {
            "cwd": self.scratch / "work",
            "env": {**os.environ, "TMPDIR": str(self.scratch / "tmp")},
            "stdin": subprocess.DEVNULL,
        }

    def tearDown(self):
        left = [*self.scratch.glob("work/*"), *self.scratch.glob("tmp/*")]
        # Any run of OpenJ9 leaves that one.
        self.assertEqual([path for path in left if path.name != ".com_ibm_tools_attach"], [])

    def bisect(self, *arguments, status=0):
        return self.json("bisect", *arguments, status=status, **self.place)

    def run_json(self, *arguments, status=0):
        report = self.scratch / "report.json"
        self.tool("run", "--format=json", "-o", report, *arguments, status=status, **self.place)
        return json.loads(report.read_text())

    def compile(self, name):
        source = self.write(f"{name}.java", (DATA / f"programs/{name}.java").read_text())
        subprocess.run(["javac", "--release", "11", source.name], cwd=self.scratch, check=True)

    def watcher(self, *arguments):
        self.compile("Watcher")
        # So that each of the two methods is compiled on its own.
        apart = ["-XX:CompileCommand=quiet"] + [
            f"-XX:CompileCommand=dontinline,Watcher::{name}" for name in ("first", "second")
        ]
        return ["java", "-Xbatch", *apart, *arguments[:-1], "-cp", "..", "Watcher", arguments[-1]]


class StandIn(Experiment):
    def test_method_level_and_optimization(self):
        done = self.tool("bisect", "--format=json", "--", *STAND_IN, "1", **self.place)
        found = json.loads(done.out)
        self.assertEqual(
            [found[key] for key in ("outcome", "methods", "compiler", "optimization")],
            ["found", ["demo/Work.m171([II)I"], "hot", "lastOptIndex=46 (escapeAnalysis)"],
        )
        method = r"{demo/Work.m171(\[II)I}"
        self.assertEqual(found["options"][-1],
                         f"-Xjit:{method}(disableOpts={{escapeAnalysis}}),dontInline={method}")
        self.assertLessEqual(found["runs"], 60)
        self.assertIn("m171", done.err.partition("run 21,")[0])

    def test_a_flaky_failure_is_repeated(self):
        found = self.bisect("--", *STAND_IN, "0.6")
        self.assertEqual(found["methods"], ["demo/Work.m171([II)I"])
        self.assertGreater(found["repeats"], 3)

    def test_no_method_is_blamed_for_another_fault(self):
        for arguments, outcomes in [
            (["--", *STAND_IN, "0"], ["not-reproduced"]),
            (["--", *STAND_IN, "1", "always"], ["not-the-jit"]),
            (["--repeat=1", "--", *STAND_IN, "0.4", "always"], ["not-the-jit", "inconclusive"]),
        ]:
            found = self.bisect(*arguments, status=1)
            self.assertIn(found["outcome"], outcomes)
            self.assertEqual((found["methods"], found["options"]), ([], []))

    def test_limits_on_the_methods_that_share_a_fault(self):
        for how, most in ("all", 5), ("any", 4):
            found = self.bisect("--", *STAND_IN, "1", f"{how}={most}")
            self.assertEqual(len(found["methods"]), most)
            found = self.bisect("--", *STAND_IN, "1", f"{how}={most + 1}", status=1)
            self.assertEqual((found["outcome"], found["methods"]), ("inconclusive", []))

    def test_commands_without_a_jvm(self):
        for tool in "run", "bisect":
            done = self.tool(tool, "--", "no such program", status=2, **self.place)
            self.assertIn("no such program", done.err)
        self.assertIn("No JVM", self.tool("bisect", "--", "false", status=2, **self.place).err)
        self.assertIn("No JVM", self.tool("run", "--", "true", **self.place).err)

    def test_everything_passes_through(self):
        self.place["env"]["_JAVA_OPTIONS"] = "-Dmine=1"
        del self.place["stdin"]
        script = 'cat; echo "${_JAVA_OPTIONS%% *}" "$1"; echo said >&2; exit 7'
        done = self.tool(
            "run", "sh", "-c", script, "-", "--try", input=b"in\n", status=7, **self.place
        )
        self.assertEqual(done.out, "in\n-Dmine=1 --try\n")
        self.assertTrue(done.err.startswith("said\n"))

    def test_a_process_that_is_left_running_keeps_its_folder(self):
        note = self.scratch / "pid"
        script = 'setsid sleep 600 </dev/null >/dev/null 2>&1 & echo $! >"$0"'
        said = self.tool("run", "--", "sh", "-c", script, note, **self.place).err
        os.kill(int(note.read_text()), signal.SIGKILL)
        (folder,) = self.scratch.glob("tmp/*/1")
        self.assertIn(f"left process {int(note.read_text())} running, so the folder {folder}", said)
        shutil.rmtree(folder.parent)

    def test_a_signal_leaves_no_process(self):
        for tool, status in ("run", 128 + signal.SIGTERM), ("bisect", -signal.SIGTERM):
            note = self.scratch / tool
            script = 'sleep 600 & echo $! >"$0.new"; mv "$0.new" "$0"; wait'
            with subprocess.Popen(
                command(tool, "--", "sh", "-c", script, note),
                **self.place,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            ) as process:
                while not note.exists():
                    time.sleep(0.01)
                process.terminate()
                self.assertEqual(process.wait(), status)
            state = Path(f"/proc/{note.read_text().strip()}/cmdline")
            for _ in range(500):
                if not state.exists() or not state.read_bytes():
                    break
                time.sleep(0.01)
            else:
                self.fail(f"{tool} left its command's child running")


@needs_jdk
class HotSpot(Experiment):
    CRASH = [
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:+AbortVMOnCompilationFailure",
        "-XX:CompileCommand=option,Watcher::first,intx,MaxNodeLimit,1",
        "-XX:-CreateCoredumpOnCrash",
    ]

    def test_method_inlinee_and_optimization(self):
        java = self.watcher("one")
        found = self.bisect("--", *java)
        self.assertEqual(
            [found[key] for key in ("compiler", "methods", "inlinee", "optimization")],
            ["c2", ["Watcher::first"], "Watcher$Box::<init>", "-XX:-EliminateLocks"],
        )
        subprocess.run(["java", *found["options"], *java[1:]], check=True, **self.place)

    def test_two_compiles_together(self):
        found = self.bisect("--", *self.watcher("both"))
        self.assertCountEqual(found["methods"], ["Watcher::first", "Watcher::second"])

    def test_a_failure_that_moves(self):
        java = self.watcher("either")
        found = self.bisect("--", *java)
        self.assertCountEqual(found["methods"], ["Watcher::first", "Watcher::second"])
        subprocess.run(["java", *found["options"], *java[1:]], check=True, **self.place)

    def test_a_running_loop(self):
        done = self.tool("bisect", "--", *self.watcher("loop"), **self.place)
        self.assertIn("when the JIT compiles Watcher::loop\n", done.out)
        self.assertIn("from a running loop (OSR)", done.out)

    def test_a_lambda(self):
        java = self.watcher("-XX:CompileCommand=dontinline,Watcher::lambda*", "lambda")
        found = self.bisect("--", *java)
        self.assertEqual(found["methods"], ["Watcher::lambda$static$0"])
        subprocess.run(["java", *found["options"], *java[1:]], check=True, **self.place)

    def test_failure_by_output(self):
        found = self.bisect("--match=wrong|Error", "--", *self.watcher("print"))
        self.assertEqual(found["methods"], ["Watcher::first"])

    def test_a_crash_of_the_compiler(self):
        found = self.bisect("--", *self.watcher(*self.CRASH, "print"))
        self.assertEqual(found["methods"], ["Watcher::first"])

    def test_a_jvm_that_does_not_start(self):
        done = self.tool("bisect", "--", "java", "-XX:Nonsense", status=2, **self.place)
        self.assertIn("does not start", done.err)

    def test_logs_are_a_side(self):
        found = self.run_json("--runs=2", "--logs=../logs", "--", *self.watcher("print"))
        self.assertEqual((found["status"], len(found["logs"]), found["trials"]), (0, 2, []))
        logs = self.scratch / "logs"
        self.assertEqual(self.json("diff", logs, logs)["runs"], {"a": 2, "b": 2})
        done = self.tool("run", "--logs=../logs", "true", status=2, **self.place)
        self.assertIn("is not empty", done.err)

    def test_the_users_own_log_and_crash_report_are_written_and_read(self):
        self.write("my pid1.xml", "<hotspot_log version='160 1' process='1' time_ms='1'>\n")
        own = ["-XX:+LogCompilation", "-XX:LogFile=../my %p.xml", "-XX:ErrorFile=../crash.txt"]
        found = self.run_json("--", *self.watcher(*self.CRASH, *own, "print"), status=1)
        self.assertEqual(len(list(self.scratch.glob("my pid*.xml"))), 2)
        self.assertIn("A fatal error", (self.scratch / "crash.txt").read_text())
        self.assertEqual(len(found["logs"]), 2)
        self.assertIn("jit-crash", [finding["id"] for finding in found["findings"]])

    def test_a_cure_that_is_far_slower_has_not_helped(self):
        script = 'case $_JAVA_OPTIONS in *-Xmixed*) sleep 6;; esac; exec java -Xint -version'
        said = self.tool("run", "--try", "--", "sh", "-c", script, **self.place)
        self.assertRegex(said.err, r"(?s)Cured .*slower with it.*No option helped")

    def test_advice_is_tried(self):
        found = self.run_json("--try", "--", *self.watcher(*self.CRASH, "print"), status=1)
        trial = next(trial for trial in found["trials"] if trial["id"] == "jit-crash")
        self.assertEqual((trial["cured"], trial["status"]), (True, 0))
        self.assertIn("Watcher::first", " ".join(found["options"]))
        self.assertIsNone(trial["time"]["wall"]["significant"])


@needs_jdk
@unittest.skipUnless(OPENJ9, "set VLOG_OPENJ9_JAVA to an OpenJ9's java")
class OpenJ9(Experiment):
    def escapes(self, *options):
        self.compile("Escapes")
        return [OPENJ9, "-Xmn64m", *options, "-cp", "..", "Escapes"]

    def crashing(self, how):
        return self.escapes(f"-Xjit:dontInline={{*.length*}},{{Escapes.length*}}({how})")

    def test_crashes_of_the_compiler_and_of_its_code(self):
        for how in "crashDuringCompile", "breakOnEntry":
            found = self.bisect("--", *self.crashing(how))
            self.assertEqual(found["methods"], ["Escapes.length(I)I"])
            trial, = self.run_json("--try", "--", *self.crashing(how), status=255)["trials"]
            self.assertEqual((trial["id"], trial["cured"], trial["status"]), ("jit-crash", True, 0))

    def test_level_and_optimization(self):
        java = self.escapes("-Xjit:{Escapes.length*}(optLevel=hot)")
        found = self.bisect("--", *java)
        self.assertEqual((found["methods"], found["compiler"]), (["Escapes.length(I)I"], "hot"))
        self.assertRegex(found["optimization"], r"^lastOptIndex=\d+ \(escapeAnalysis\)$")
        subprocess.run([*java[:3], *found["options"], *java[3:]], check=True, **self.place)

    def test_output_and_the_users_own_log_are_kept(self):
        done = self.tool("run", "-o", "../report", "--",
                         *self.escapes("-Xjit:verbose,vlog=../mine,optLevel=cold"), **self.place)
        self.assertEqual(done.err, "")
        self.assertEqual(len(list(self.scratch.glob("mine.*"))), 1)
        self.assertIn("jit-restricted", (self.scratch / "report").read_text())

    def test_a_restriction_that_is_the_only_setting_is_lifted(self):
        found = self.run_json("--try", "--", *self.escapes("-Xjit:optLevel=cold"))
        self.assertEqual((found["trials"][0]["id"], found["trials"][0]["cured"]),
                         ("jit-restricted", True))
