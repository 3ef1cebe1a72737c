"""Flight recordings and hsperfdata files."""

import json
import os
import shutil
import subprocess

from recordings import (
    F,
    F_INTERPRETED,
    G,
    G_COMPILED,
    SYMBOLS,
    TYPES,
    chunk,
    encode,
    event,
    hsperfdata,
)
from support import DATA, TOOLS, ToolTest, needs_jdk, samples, text_of

JFR = DATA / "jfr"
COMPILE = event("Compilation", 1000, 500, 1, F, 4, 1)


def recordings():
    for path in samples("jfr/*.json"):
        folder = path.with_suffix("")
        yield folder if folder.is_dir() else path.with_suffix(".jfr.gz"), json.loads(
            path.read_text()
        )


class JfrTest(ToolTest):
    def file(self, data):
        return self.write("app.jfr", data) if isinstance(data, bytes) else data

    def findings(self, data):
        return {
            found["id"]: found
            for found in self.json("doctor", "--fail-on=never", self.file(data))["findings"]
        }


class Samples(JfrTest):
    def test_figures_are_those_of_the_jdks_own_reader(self):
        for path, answers in recordings():
            total, counters = self.total(path), answers["statistics"]
            with self.subTest(path.name):
                self.assertEqual(total["complete"], answers["complete"])
                for key in "compiled", "failed", "total_us":
                    self.assertEqual(total[key], answers[key] if answers["complete"] else None)
                self.assertEqual(
                    total["since_start"],
                    {
                        "compiled": counters["compileCount"],
                        "failed": counters["bailoutCount"],
                        "total_us": counters["totalTimeSpent"] * 1000,
                    },
                )
                has_traps = not path.name.split(".")[0].endswith(("-8", "-11"))
                self.assertEqual(
                    total["deoptimizations"], answers["deoptimizations"] if has_traps else None
                )

    def test_verdicts(self):
        for path, answers in recordings():
            found = self.findings(path)
            with self.subTest(path.name):
                self.assertLessEqual(set(answers["findings"]), set(found))
                self.assertFalse(set(answers["not_findings"]) & set(found))
                for name in answers["names"]:
                    self.assertIn(name, json.dumps(found))

    def test_a_finding_has_its_source_line_and_its_weight(self):
        message = self.findings(JFR / "storm-traps-profile-25.jfr.gz")["deopt-storm"]["message"]
        self.assertRegex(message, r"Nulls::length.*at source line 4\).* 23% of 109 samples")

    def test_the_hottest_methods_say_how_they_run(self):
        path = JFR / "huge-default-21.jfr.gz"
        first = self.json("doctor", path)["hottest"][0]
        self.assertEqual(
            [first[key] for key in ("method", "samples", "runs")],
            ["Huge::mix(II)I", 108, "interpreted"],
        )
        self.assertRegex(
            self.tool("profile-html", path, "-").out, r"(?s)Hottest methods.*108.*Huge"
        )

    def test_every_tool_reads_one(self):
        path, method = JFR / "healthy-all-25.jfr.gz", "TimSort::pushRun"
        arguments = {"diff": [path], "method": [method], "inline": [method], "profile-html": ["-"]}
        for tool in TOOLS:
            name = tool.removeprefix("vlog-")
            self.assertIn(
                {
                    "doctor": "No findings",
                    "diff": "Compiles since the start",
                    "metrics": "CodeSize",
                    "comptime": "tier 4",
                }.get(name, "TimSort"),
                self.tool(name, path, *arguments.get(name, [])).out,
            )

    def test_a_pipe_gives_what_the_file_does(self):
        path = JFR / "skipped-compiles-17.jfr.gz"
        piped, read = self.total("-", input=text_of(path)), self.total(path)
        self.assertEqual(piped | {"slowest": []}, read | {"slowest": []})


class Chunks(JfrTest):
    def test_one_threshold_makes_all_counts_unknown(self):
        total = self.total(
            self.file(chunk(COMPILE) + chunk(COMPILE, start_s=1, threshold="1000 ms"))
        )
        self.assertEqual(
            [total[key] for key in ("complete", "compiled", "p50_us", "levels")],
            [False, None, None, {}],
        )

    def test_a_chunk_of_two_dumps_counts_once(self):
        first, second = chunk(COMPILE), chunk(COMPILE, start_s=1)
        self.assertEqual(self.total(self.file(first + first + second))["compiled"], 2)

    def test_counters_are_the_latest_of_each_jvm(self):
        def counted(start_s, pid, count):
            return chunk(event("CompilerStatistics", 0, count, 0, 1), start_s=start_s, pid=pid)

        joined = self.file(counted(0, 7, 100) + counted(1, 7, 150) + counted(2, 8, 30))
        self.assertEqual(self.total(joined)["since_start"]["compiled"], 180)
        self.assertEqual({found["run"] for found in self.events(joined)}, {1, 2})

    def test_names_in_every_encoding(self):
        for spelled, name in [
            (encode(5, 2) + b"\xf6f", "öf"),
            (encode(4, 2, 0xD835, 0xDCB3), "\U0001D4B3"),
            (encode(3, 6) + bytes.fromhex("eda0b5edb2b3"), "\U0001D4B3"),
        ]:
            data = chunk(COMPILE, symbols=[SYMBOLS[0], spelled, *SYMBOLS[2:]])
            self.assertEqual(
                self.events("--kind=compile_end", self.file(data))[0]["method"],
                f"demo.A::{name}()V",
            )

    def test_a_hot_method_has_50_samples_that_are_a_tenth_and_span_5_s(self):
        for interpreted, others, span_us, is_found in [
            (50, 450, 5_000_000, True),
            (49, 0, 5_000_000, False),
            (50, 451, 5_000_000, False),
            (50, 0, 4_999_999, False),
        ]:
            events = [
                event("ExecutionSample", span_us * (n > 0), F_INTERPRETED)
                for n in range(interpreted)
            ]
            events += [event("ExecutionSample", 0, G_COMPILED)] * others
            self.assertEqual("not-compilable" in self.findings(chunk(*events)), is_found)

    def test_a_hot_method_that_an_option_excludes(self):
        events = [event("ExecutionSample", 200_000 * n, F_INTERPRETED) for n in range(50)]
        self.assertEqual(
            list(self.findings(chunk(*events, arguments="-XX:CompileCommand=exclude,demo.A::f"))),
            ["jit-restricted"],
        )

    def test_a_failure_without_its_compile_is_still_a_finding(self):
        found = self.findings(
            chunk(event("CompilationFailure", 0, "out of nodes", 3), threshold="100 ms")
        )
        self.assertIn("does not say of which methods", found["not-compilable"]["message"])

    def test_a_method_may_have_code_from_before(self):
        data = self.file(chunk(event("Compilation", 0, 5, 1, G, 4, 0)))
        self.assertEqual(self.json("method", data, "demo.A::g")["methods"][0]["fate"], "unknown")


class BadInput(JfrTest):
    def test_whole_chunks_are_read_and_the_rest_is_named(self):
        first, second = chunk(COMPILE), chunk(COMPILE, start_s=1)
        for rest, words in [
            (second[:-1], "is cut short"),
            (second[:40], "is cut short"),
            (b"x" * 99, "other data"),
            (second[:68] + bytes(len(second) - 68), "is corrupt"),
        ]:
            done = self.tool("comptime", "--format=json", self.file(first + rest))
            self.assertEqual(json.loads(done.out)["total"]["compiled"], 1)
            self.assertRegex(done.err, f"the chunk at byte {len(first)} .*{words}")
            self.tool("comptime", "--strict", self.file(first + rest), status=2)

    def test_without_a_whole_chunk_it_is_an_error(self):
        whole = chunk(COMPILE)
        for data, words in [
            (whole[:-1], "cut short"),
            (whole[:5] + b"\0" + whole[6:], "Oracle"),
            (whole[:8] + (2**40).to_bytes(8, "big") + whole[16:], "256 MiB"),
            (chunk(COMPILE, types=TYPES | {"Class": "name:Class"}), "corrupt"),
            (
                chunk(
                    COMPILE,
                    types=TYPES
                    | {
                        "Class": "a:Frame " * 1000,
                        "Frame": "a:Symbol " * 1000,
                        "Symbol": "a:jdk.ExecutionSample " * 1000,
                        "jdk.ExecutionSample": "",
                    },
                ),
                "corrupt",
            ),
        ]:
            self.assertIn(words, self.tool("doctor", self.file(data), status=2).err)


class Counters(JfrTest):
    def test_a_saved_file(self):
        total = self.total(DATA / "hotspot/dumps/cache-full-17.hsperfdata.gz")
        self.assertEqual(
            (total["complete"], total["compiled"], total["since_start"]),
            (False, None, {"compiled": 639, "failed": 2, "total_us": 1825497}),
        )

    def test_either_byte_order_and_no_secret(self):
        for order in "<>":
            path = self.write(
                "4711",
                hsperfdata(
                    {
                        "sun.ci.totalCompiles": 258,
                        "java.rt.vmArgs": "-Dpassword=hunter -Xint",
                        "sun.rt.javaCommand": "App hunter",
                    },
                    order,
                ),
            )
            self.assertEqual(
                self.total(path)["since_start"], {"compiled": 258, "failed": None, "total_us": None}
            )
            self.assertEqual(self.findings(path)["jit-restricted"]["lines"], [])
            self.assertNotIn("hunter", self.tool("export", path).out)

    def test_a_cut_file_is_an_error(self):
        self.assertIn(
            "cut short",
            self.tool(
                "doctor", self.write("4711", hsperfdata({"sun.ci.totalCompiles": 1})[:-1]), status=2
            ).err,
        )


@needs_jdk
class RealJvm(JfrTest):
    def test_the_guides_option_records_every_compile_and_no_secret_leaves(self):
        option = "-XX:StartFlightRecording:filename=app.jfr,+jdk.Compilation#threshold=0ms,"
        option += "+jdk.CompilationFailure#enabled=true"
        self.assertIn(option, (DATA.parents[1] / "docs/guide.md").read_text())
        shutil.copy(DATA / "programs/Nulls.java", self.scratch)
        subprocess.run(
            ["java", option, "-Dpassword=hunter", "Nulls.java", "hunter"],
            cwd=self.scratch,
            env=os.environ | {"TOKEN": "hunter"},
            check=True,
            capture_output=True,
        )
        path = self.scratch / "app.jfr"
        self.assertIn(b"hunter", path.read_bytes())
        self.assertGreater(self.total(path)["compiled"], 100)
        for tool, *arguments in ["export"], ["doctor"], ["profile-html", "-"]:
            self.assertNotIn("hunter", self.tool(tool, path, *arguments).out)
