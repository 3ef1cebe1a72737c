"""Results that do not depend on size, shapes that were misread, and unknown figures."""

import json
import os
import subprocess
import unittest

from lines import nmethod, print_call, print_line, task, trap, xml_log
from support import DATA, WONKA, ToolTest, command, end_line, text_of

RECORDED = DATA / "hotspot/recorded"


class Sizes(ToolTest):
    def test_a_trap_finds_its_body_after_any_number_of_compiles(self):
        log = (
            print_line(1, 1, "A::root")
            + "".join(print_line(2, n, "B::f") for n in range(2, 80000))
            + "[0.3s] cid=1 level=4 A.inlined()V trap_bci=3 null_check none pc=0x1\n"
        )
        self.assertEqual(
            [
                (e["method"], e["trap_method"])
                for e in self.events("--kind=trap", self.write("log", log))
            ],
            [("A::root", "A::inlined")],
        )

    def test_any_number_of_traps_come_after_their_compile(self):
        log = self.write("log", xml_log(nmethod(1) + trap() * 70000))
        self.assertEqual(self.json("doctor", "--fail-on=never", log)["findings"][0]["lines"], [9])
        self.assertEqual(self.events("--kind=compile_end,trap", log)[0]["kind"], "compile_end")

    def test_each_trap_site_has_one_row(self):
        log = self.write("log", xml_log(nmethod(1) + "".join(trap(bci=n) for n in range(40)) * 3))
        rows = self.json("method", log, "A::f")["methods"][0]["setbacks"]
        self.assertEqual([(row["bci"], row["count"]) for row in rows], [(n, 3) for n in range(40)])

    def test_a_tree_stays_whole_while_another_thread_compiles(self):
        def by(thread, line):
            return f"[0.1s][1][{thread}] {line}"

        others = "".join(
            by(3, print_line(1, n, "B::f")[8:]) + by(3, print_call(1, "B::g", "inline"))
            for n in range(2, 200)
        )
        call = by(2, print_call(1, "A::g", "inline (hot)"))
        log = self.write("log", by(2, print_line(1, 1, "A::f")[8:]) + call + others + call)
        self.assertEqual(
            [body["inlined"] for body in self.json("inline", "--tree", log, "A::f")["bodies"]], [2]
        )

    def test_many_jvms_and_threads_fit_a_small_address_space(self):
        pods = self.write(
            "pods", "".join(f"[pod/p{n}/app] {print_line(1, 1, 'A::f')}" for n in range(200))
        )
        long = self.write("long", end_line("A.f()V") * 100000)
        if (
            "asan"
            in subprocess.run(
                ["ldd", command("comptime")[0]], capture_output=True, text=True
            ).stdout
        ):
            self.skipTest("ASan reserves far more")
        for log, compiled in (pods, 200), (long, 100000):
            done = subprocess.run(
                [
                    "prlimit",
                    "--as=512000000",
                    *command("comptime", "--threads=8", "--format=json", log),
                ],
                capture_output=True,
                check=True,
            )
            self.assertEqual(json.loads(done.stdout)["total"]["compiled"], compiled)


class Reading(ToolTest):
    def test_a_stray_line_before_another_format_is_no_crash(self):
        log = self.write(
            "log",
            b"+ (cold) A.f()V @ 10-20\n"
            + WONKA.read_bytes()
            + (b"tick\n" * 45000 + print_line(1, 1, "A::f").encode()) * 2,
        )
        self.assertIn("a Wonka profile", self.tool("comptime", log, status=2).err)

    def test_a_pause_inside_zstd_data_is_no_corruption(self):
        log = "".join(print_line(n, n, f"A::m{n}") for n in range(1, 3001)).encode()
        packed = self.write("z", subprocess.run(["zstd"], input=log, capture_output=True).stdout)
        with subprocess.Popen(
            ["sh", "-c", 'head -c 2000 "$0"; sleep 2; tail -c +2001 "$0"', packed],
            stdout=subprocess.PIPE,
        ) as slow:
            self.assertEqual(self.total("-", stdin=slow.stdout)["compiled"], 3000)

    def test_a_file_that_shrinks_while_it_is_read_is_an_error(self):
        log = self.write("log", end_line("A.f()V") * 100000)
        with subprocess.Popen(
            command("export", log), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as export:
            export.stdout.readline()
            os.truncate(log, 0)
            self.assertIn("truncated while it was read", export.communicate()[1])
        self.assertEqual(export.returncode, 2)

    def test_dockers_journald_driver_gives_every_container_one_pid(self):
        log = "".join(f"Jan 02 03:04:05 host {name}[812]: {end_line('A.f()V')}" for name in "aba")
        self.assertEqual(
            [
                (log["stream"], log["compiled"])
                for log in self.json("comptime", self.write("log", log))["logs"]
            ],
            [("812", 2), ("b/812", 1)],
        )

    def test_labels_that_logcli_left_out_are_named(self):
        log = "".join(
            json.dumps({"labels": labels, "line": end_line("A.f()V")}) + "\n"
            for labels in [{"pod": "a"}, {"pod": "b"}, {}]
        )
        self.assertIn("--include-common-labels", self.tool("comptime", self.write("log", log)).err)

    def test_a_timestamp_before_a_callees_flags_keeps_its_depth(self):
        clean = RECORDED / "inlining-batch-21-print.log.gz"
        stamped = self.write(
            "log",
            b"".join(
                b"2026-01-02T03:04:05.678901234Z " + line
                for line in text_of(clean).splitlines(True)
            ),
        )
        depths = [
            [e.get("depth") for e in self.events("--kind=inlined,called", log)]
            for log in (clean, stamped)
        ]
        self.assertEqual(depths[1], depths[0])


class Shapes(ToolTest):
    def read(self, text, *keys):
        return [tuple(e.get(key) for key in keys) for e in self.events(self.write("log", text))]

    def test_aot_code_of_leyden(self):
        self.assertEqual(
            self.read(
                "105  646      AP 4       demo.A::a (124 bytes)\n"
                "252 3745      A  4       demo.A::b (124 bytes)\n",
                "compile_id",
                "level",
                "run",
            ),
            [(646, "tier 4", 1), (3745, "tier 4", 1)],
        )
        log = xml_log(nmethod(1).replace("compiler=", "compile_kind='AP' compiler="))
        self.assertEqual(list(self.total(self.write("xml", log))["levels"]), ["tier 4"])

    def test_unknown_columns_are_damage(self):
        for name in "T::t()V", "T::t (5 bytes)":
            self.assertEqual(
                self.read(
                    print_line(1, 1, "A::f") + f"48 W0.0 Q0.0 C1.7   12 %  b  4   {name}\n", "kind"
                ),
                [("compile_end",), ("damaged",)],
            )

    def test_a_no_break_space_before_a_message(self):
        log = print_line(1, 1, "A::f") + print_line(2, 1, "A::f", message="\xa0made not entrant")
        self.assertEqual(self.read(log, "kind"), [("compile_end",), ("invalidated",)])

    def test_hotspots_limits_fail_strict(self):
        deep = "".join(print_call(depth, "A::g", "inline") for depth in range(1, 130))
        for log in print_line(1, 1, "A::f") + deep, xml_log(nmethod(1).replace("16", "9" * 20)):
            self.tool("comptime", "--strict", self.write("log", log), status=2)

    def test_graals_and_truffles_own_logs_are_refused_by_name(self):
        for name, line in [
            ("Graal", "HotSpotCompilation-150   LBench;   areas   ()I   | 5ms\n"),
            ("Truffle", "[engine] opt done   id=2  fib  |Tier 1|Time  30ms\n"),
        ]:
            self.assertRegex(
                self.tool("doctor", self.write("log", line), status=2).err,
                f"{name}.*LogCompilation",
            )

    def test_an_address_counts_from_the_first_instruction(self):
        log = xml_log(nmethod(1).replace("size='16'", "size='648' insts_offset='400'"))
        self.assertIn(
            "at +0x1f in",
            self.tool("method", f"--address={4096 + 400 + 31:#x}", self.write("log", log)).out,
        )

    def test_jdk_8s_threads_have_a_track_each(self):
        trace = json.loads(
            self.tool("export", "--format=trace", RECORDED / "untiered-8.xml.gz").out
        )
        tracks = [e["args"]["name"] for e in trace["traceEvents"] if e["name"] == "thread_name"]
        self.assertEqual(sum("thread" in name for name in tracks), 2)


class Unknown(ToolTest):
    def test_xlog_has_no_failures_to_count(self):
        log = RECORDED / "triple-25-xlog.log.gz"
        document = self.json("comptime", "--by=class", "--timeline", log)
        self.assertEqual(
            [
                document["total"]["failed"],
                document["groups"][0]["failed"],
                document["timeline"][0]["failed"],
                self.json("method", "--recompiled", log)["methods"][0]["failed"],
            ],
            [None] * 4,
        )

    def test_a_crash_report_has_no_compiles_to_count(self):
        total = self.total(RECORDED / "crash-abort-17-hs_err.log.gz")
        self.assertEqual(
            [key for key, value in total.items() if value == 0 and value is not False], []
        )

    def test_a_run_that_logs_no_traps_has_none_to_count_beside_one_that_does(self):
        log = self.write(
            "log",
            text_of(RECORDED / "storm-recompile-21-print.log.gz")
            + text_of(RECORDED / "storm-traps-25-xlog.log.gz"),
        )
        for threads in 1, 2:
            methods = self.json("method", "--deoptimized", f"--threads={threads}", log)["methods"]
            self.assertEqual({m["run"] for m in methods if m["traps"] is None}, {1})

    def test_a_compiler_that_logs_no_inlining_has_none_to_count(self):
        log = self.write("log", xml_log(nmethod(1), task(1)))
        self.assertIsNone(self.json("inline", "--tree", log, "A::f")["bodies"][0]["inlined"])

    def test_a_finished_xml_that_is_followed_has_its_failures(self):
        log = xml_log(
            nmethod(1), task(1) + task(2, "<failure reason='out of nodes'/>\n", success=0)
        )
        with subprocess.Popen(
            command("export", "--follow", "--kind=compile_failure", self.write("log", log)),
            stdout=subprocess.PIPE,
        ) as export:
            self.addCleanup(export.kill)
            line = export.stdout.readline()
            export.terminate()
        self.assertEqual(json.loads(line)["failure"], "out of nodes")


if __name__ == "__main__":
    unittest.main()
