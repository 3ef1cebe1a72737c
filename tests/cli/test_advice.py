"""HotSpot's advice, run on a JVM: it starts, and the trouble goes."""

import subprocess

from lines import nmethod, task, xml_log
from support import DATA, ToolTest, needs_jdk

LOGGING = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+LogCompilation", "-XX:LogFile=jit.xml"]
SMALL_CACHE = ["-XX:-UseCodeCacheFlushing", "-XX:IncreaseFirstTierCompileThresholdAt=99"]


@needs_jdk
class Advice(ToolTest):
    def compile(self, source):
        subprocess.run(
            ["javac", "-encoding", "UTF-8", "-d", ".", source], cwd=self.scratch, check=True
        )

    def work(self, statements, name="mix"):
        """A program that spends its time in one method."""
        self.compile(
            self.write(
                "Work.java",
                f"""public class Work {{
            static int {name}(int x) {{ {"x = x * 31 + 7;" * statements} return x; }}
            public static void main(String[] a) {{
                int x = 1;
                for (int i = 0; i < 300000; i++) x = {name}(x);
            }}
        }}""",
            ).name
        )
        return ["Work"]

    def program(self, name, *arguments):
        self.compile(self.write(f"{name}.java", (DATA / f"programs/{name}.java").read_text()).name)
        return [name, *arguments]

    def findings(self, name):
        found = self.json("doctor", "--fail-on=never", self.scratch / name)["findings"]
        return {finding["id"]: finding for finding in found}

    def java(self, options, program, check=True):
        return subprocess.run(
            ["java", *LOGGING, *options, "-cp", ".", *program],
            cwd=self.scratch,
            check=check,
            capture_output=True,
            text=True,
        )

    def assert_cured(self, rule, options, program):
        self.java(options, program, check=False)
        advised = self.findings("jit.xml")[rule]["options"]
        self.assertTrue(advised)
        self.assertFalse(set(advised) & set(options))
        self.java(options + advised, program)
        self.assertNotIn(rule, self.findings("jit.xml"), advised)

    def test_a_jvm_starts_with_the_advice_for_any_sample(self):
        found = self.json("doctor", DATA / "hotspot", status=1)["findings"]
        for options in {tuple(finding["options"]) for finding in found}:
            with self.subTest(options):
                self.assertNotIn("rror", self.java(options, ["-version"]).stdout)

    def test_restrictions_are_lifted(self):
        program = self.work(1)
        for option in [
            "-Xint",
            "-XX:-UseCompiler",
            "-XX:TieredStopAtLevel=1",
            "-XX:-Inline",
            "-XX:TieredStopAtLevel=3",
            "-XX:CompilationMode=quick-only",
        ]:
            with self.subTest(option):
                self.assert_cured("jit-restricted", ["-Xbatch", option], program)
                self.assertIn("tier 4", self.total(self.scratch / "jit.xml")["levels"])

    def test_an_excluded_method_is_named_with_its_option(self):
        option = "-XX:CompileCommand=exclude,Work::mix"
        self.java(["-Xbatch", option], self.work(1))
        self.assertIn(
            f"{option} keeps Work::mix", self.findings("jit.xml")["jit-restricted"]["message"]
        )

    def test_sizes_and_limits(self):
        for rule, statements, options in [
            ("not-compilable", 1100, []),
            ("not-compilable", 300, ["-XX:MaxNodeLimit=1000", "-XX:NodeLimitFudgeFactor=100"]),
            ("hot-method-not-inlined", 50, []),
            ("hot-method-not-inlined", 10, ["-XX:FreqInlineSize=40"]),
        ]:
            with self.subTest(rule=rule, options=options):
                self.assert_cured(rule, ["-Xbatch", *options], self.work(statements))

    def test_a_small_code_cache_whole_or_in_heaps(self):
        methods = "".join(f"Object m{n}() {{ return java.util.List.of({n}); }}" for n in range(300))
        self.write("Many.java", "class Many { %s }" % methods)
        javac = ["-m", "jdk.compiler/com.sun.tools.javac.Main", "Many.java"]
        for sizes in (
            ["-XX:ReservedCodeCacheSize=2500k"],
            [
                "-XX:+SegmentedCodeCache",
                "-XX:ReservedCodeCacheSize=6656k",
                "-XX:NonNMethodCodeHeapSize=6m",
                "-XX:ProfiledCodeHeapSize=256k",
                "-XX:NonProfiledCodeHeapSize=256k",
            ],
        ):
            with self.subTest(sizes):
                self.assert_cured("code-cache-full", ["-Xbatch", *SMALL_CACHE, *sizes], javac)

    def test_storms(self):
        for options, program in [
            ([], ["Phases", "shifting"]),
            (["-XX:-OmitStackTraceInFastThrow"], ["Nulls"]),
            (["-XX:PerMethodRecompilationCutoff=10"], ["Phases", "shifting"]),
        ]:
            with self.subTest(options=options, program=program):
                self.assert_cured("deopt-storm", ["-Xbatch", *options], self.program(*program))

    def test_a_changing_call_site_gets_no_option(self):
        self.java(["-Xbatch"], self.program("Storm"))
        found = self.findings("jit.xml")["deopt-storm"]
        self.assertEqual(found["options"], [])
        self.assertIn("mutable call site", found["message"])

    def test_a_crash_of_the_compiler(self):
        crashing = [
            "-Xbatch",
            "-XX:+AbortVMOnCompilationFailure",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:ErrorFile=hs_err.log",
            "-XX:CompileCommand=dontinline,Work::*",
            "-XX:CompileCommand=option,Work::*ffne,intx,MaxNodeLimit,1",
        ]
        program = self.work(1, "öffne")
        self.assertNotEqual(self.java(crashing, program, check=False).returncode, 0)
        options = self.findings("hs_err.log")["jit-crash"]["options"]
        self.assertEqual(options, ["-XX:CompileCommand=exclude,Work::öffne"])
        self.java(crashing + options, program)

    def test_a_slow_method_is_kept_from_c2_alone(self):
        slow = task(1, method="Work mix (I)I").replace(
            "success='1' stamp='0.1", "success='1' stamp='5.1"
        )
        self.write("slow.xml", xml_log(nmethod(1, "Work mix (I)I", 5.1), slow))
        self.java(["-Xbatch", *self.findings("slow.xml")["slow-compile"]["options"]], self.work(1))
        [method] = self.json("method", self.scratch / "jit.xml", "Work::mix")["methods"]
        self.assertEqual(method["final_level"], "tier 1")

    def test_blocking_compiles_are_switched_off(self):
        slow = xml_log(
            nmethod(1, stamp=5.1),
            task(1)
            .replace("bytes='9'", "bytes='9' blocking='1'")
            .replace("success='1' stamp='0.1", "success='1' stamp='5.1"),
            "-Xbatch",
        )
        self.write("slow.xml", slow)
        self.java(["-Xbatch", *self.findings("slow.xml")["sync-stall"]["options"]], self.work(1))
        self.assertEqual(self.total(self.scratch / "jit.xml")["sync"], 0)
