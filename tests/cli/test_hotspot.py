"""HotSpot's logs through every tool."""

import json
import re
import subprocess
import unittest

from support import DATA, ToolTest, needs_jdk, samples, text_of

RECORDED = DATA / "hotspot/recorded"
REPORTED = DATA / "hotspot/reported"
XML = RECORDED / "triple-25.xml.gz"
PRINT = RECORDED / "triple-25-print.log.gz"
XLOG = RECORDED / "triple-25-xlog.log.gz"
COUNTS = (
    "compiled",
    "failed",
    "osr",
    "invalidated",
    "timed",
    "total_us",
    "code_bytes",
    "deoptimizations",
)
CULPRITS = {
    "storm-traps": "Nulls::length",
    "storm-recompile": "Phases",
    "huge": "Huge::mix",
    "too-big": "Callee::score",
}


def cases(folder):
    for answers in samples(f"hotspot/{folder}/**/*.json"):
        for ending in (".log", ".xml", ".log.gz", ".xml.gz"):
            log = answers.with_name(answers.stem + ending)
            if log.exists():
                yield log, json.loads(answers.read_text())


def counts(table):
    return {name: row["count"] for name, row in table.items()}


def compile_line(time, number, name="a.B::c", tier=3, message=""):
    return f"{time:7} {number:4}       {tier}       {name} (9 bytes)   {message}".rstrip() + "\n"


class HotSpotTest(ToolTest):
    def findings(self, *logs):
        return {
            found["id"]: found for found in self.json("doctor", *logs, status=(0, 1))["findings"]
        }

    def summary(self, *arguments):
        total = self.total(*arguments)
        return {key: total[key] for key in COUNTS} | {"levels": counts(total["levels"])}


class Samples(HotSpotTest):
    def test_counts(self):
        for log, answers in [*cases("recorded"), *cases("reported")]:
            with self.subTest(log=log.name):
                total = self.total(log)
                self.assertEqual(total["vm"], "hotspot")
                self.assertEqual(
                    {key: total[key] for key in COUNTS if key in answers},
                    {key: answers[key] for key in COUNTS if key in answers},
                )
                for table in {"levels", "failures"} & set(answers):
                    self.assertEqual(counts(total[table]), counts(answers[table]))
                if "inlining" in answers:
                    self.assertEqual(self.json("inline", log)["inlining"], answers["inlining"])
                    self.assertEqual(total["lines"]["damaged"], not text_of(log).endswith(b"\n"))

    def test_recorded_troubles(self):
        for log, answers in cases("recorded"):
            with self.subTest(log=log.name):
                found = self.findings(log)
                if answers.get("trouble"):
                    finding = found[answers["trouble"]]
                    for run, method in CULPRITS.items():
                        if log.name.startswith(run):
                            self.assertIn(method, finding["methods"][0])
                    if answers["trouble"] != "hot-method-not-inlined":
                        self.assertNotEqual(finding["severity"], "info")
                elif "trouble" in answers:
                    self.assertEqual(
                        [f["id"] for f in found.values() if f["severity"] != "info"], []
                    )

    def test_reported(self):
        for log, answers in cases("reported"):
            with self.subTest(log=log.name):
                found = self.findings(log)
                serious = {
                    name
                    for name, f in found.items()
                    if f["severity"] != "info" or name == "hot-method-not-inlined"
                }
                self.assertLessEqual(set(answers.get("findings", [])), serious)
                self.assertFalse(set(answers.get("not_findings", [])) & serious)
                for name in answers.get("names", []):
                    self.assertIn(name, json.dumps(found))
                for site in answers.get("sites", []):
                    sites = self.json("inline", "--regex", log, site["callee"])["sites"]
                    keys = sorted({"outcome", "reason"} & set(site))
                    self.assertIn(
                        [site[key] for key in keys], [[s[key] for key in keys] for s in sites]
                    )

    def test_prefixes_and_line_ends_change_nothing(self):
        for log in [XML, PRINT, XLOG, *REPORTED.glob("*.log"), *REPORTED.glob("*.xml")]:
            lines = text_of(log).splitlines()
            for name, change in {
                "grep": lambda n, line: b"%d:%s\n" % (n, line),
                "date": lambda n, line: b"2026-01-02T03:04:05.678Z %s\r\n" % line,
            }.items():
                with self.subTest(log=log.name, change=name):
                    changed = self.write(
                        "changed", b"".join(change(*pair) for pair in enumerate(lines))
                    )
                    self.assertEqual(self.summary(changed), self.summary(log))

    def test_joined_logs_are_further_runs(self):
        for log in XML, PRINT, XLOG:
            with self.subTest(log=log.name):
                joined = self.write("joined", text_of(log) * 3)
                done = self.tool("comptime", "--format=json", joined)
                self.assertEqual(
                    json.loads(done.out)["total"]["compiled"], 3 * self.total(log)["compiled"]
                )
                self.assertNotIn("several JVMs", done.err)
                self.assertEqual({event["run"] for event in self.events(joined)}, {1, 2, 3})

    def test_a_killed_jvm_has_its_times_in_its_threads_files(self):
        main = RECORDED / "killed-21.xml.gz"
        threads = sorted((RECORDED / "killed-21-threads").glob("*.gz"))
        self.assertIn("hs_c*", self.tool("comptime", main).err)
        total = self.total(self.write("all", b"".join(map(text_of, [main, *threads]))))
        self.assertEqual(total["timed"], self.total(*threads)["timed"])
        self.assertLess(total["compiled"], self.total(main)["compiled"] + 30)
        together = self.json("comptime", threads[0], main, *threads[1:])
        self.assertEqual([log["path"] for log in together["logs"]], [str(main)])
        self.assertEqual(together["total"]["compiled"], total["compiled"])
        self.assertEqual(together["total"]["total_us"], total["total_us"])
        twin = self.write("twin.xml", text_of(main))
        self.assertEqual(len(self.json("comptime", main, twin, *threads)["logs"]), 2 + len(threads))


class Reading(HotSpotTest):
    def test_what_a_form_cannot_tell_is_unknown(self):
        total = self.total(PRINT)
        self.assertEqual(
            [total[key] for key in ("total_us", "code_bytes", "deoptimizations")], [None] * 3
        )
        self.assertIn("-XX:+LogCompilation", self.tool("comptime", PRINT).out)
        self.assertIn("failures not logged", self.tool("comptime", XLOG).out)
        self.assertEqual([total["failures_logged"], total["slow"]], [True, None])
        xlog = self.json("comptime", XLOG, XLOG)
        self.assertEqual(
            [xlog["total"]["failures_logged"], xlog["total"]["failed_us"]], [False, None]
        )
        self.assertIsNone(xlog["across_logs"]["failed"]["sum"])

    def test_a_late_failure_is_no_success(self):
        between = "".join(compile_line(n, n, f"a.B::m{n}") for n in range(2, 9000))
        log = self.write(
            "log",
            compile_line(1, 1)
            + between
            + compile_line(9000, 1, message="COMPILE SKIPPED: why (not retryable)"),
        )
        total = self.total(log)
        self.assertEqual((total["compiled"], counts(total["failures"])), (8998, {"why": 1}))

    def test_a_compile_inside_an_inlining_line(self):
        log = self.write(
            "log",
            compile_line(40, 1)
            + " " * 30
            + "@ 16   a.Torn::"
            + compile_line(46, 2)
            + "name (24 bytes)   too big\n",
        )
        total = self.total(log)
        self.assertEqual((total["compiled"], total["lines"]["damaged"]), (2, 2))

    def test_print_compilation_and_xlog_in_one_output(self):
        line = compile_line(5, 1)
        log = self.write("log", "[0.005s][debug][jit,compilation] " + line[8:] + line)
        self.assertEqual(self.total(log)["compiled"], 1)

    def test_other_lines_that_name_a_compile(self):
        first, second = compile_line(90, 76), compile_line(95, 77, "a.B::d")
        for line in [
            "Compiled method (c1) " + first,
            "web1: Compiled method (c1) " + first,
            "   Compiling:   76       3       a.B::c (9 bytes)\n",
            compile_line(99, 76, message="blocked"),
        ]:
            with self.subTest(line=line):
                log = self.write("log", first + second + "output\n" * 70 + line)
                self.assertEqual(self.tool("comptime", "--strict", log).err, "")
                self.assertEqual(self.total(log)["compiled"], 2)

    def test_an_exclusion_counts_once(self):
        barred = "made not compilable on level 3  a.B::{}   excluded by CompileCommand\n".format
        log = self.write(
            "log",
            "### Excluding compile: a.B::c\n### Excluding compile: static a.B::d\n"
            + barred("c (9 bytes)")
            + barred("d (9 bytes)")
            + "### Excluding generation of native wrapper: a.B::e\n"
            + barred("e")
            + barred("f (9 bytes)"),
        )
        self.assertEqual(
            [(event["kind"], event["method"]) for event in self.events(log)],
            [("compile_excluded", f"a.B::{name}") for name in "cdef"],
        )

    def test_two_receivers_on_one_line(self):
        profile = "   callee changed to  a.B::c (9 bytes)    \\-> TypeProfile (6/9 counts) = a/X"
        log = self.write(
            "log",
            "     90   76    b  4       a.B::c (9 bytes)\n"
            f"{'@':>31} 17   a.X::f (5 bytes)   accessor   callee changed to  a.Y::f (70 bytes)"
            f"   failed to inline: too big{profile}{profile}\n"
            f"{'@':>31} 24   a.Z::f (6 bytes)   inline (hot){profile}   late inline succeeded\n",
        )
        nodes = self.json("inline", "--tree", log, "a.B::c")["bodies"][0]["nodes"]
        self.assertEqual(
            [(node["depth"], node["bci"], node["callee"], node["reason"]) for node in nodes],
            [
                (1, 17, "a.X::f", "accessor"),
                (1, 17, "a.Y::f", "too big"),
                (1, 24, "a.Z::f", "late inline succeeded"),
            ],
        )
        self.assertEqual(
            self.json("inline", log)["inlining"],
            {"inlined": 1, "called": 1, "reasons": {"too big": 1}},
        )

    def test_interleaved_jvms_are_noticed(self):
        log = self.write("log", "".join(compile_line(n, n) * 2 for n in range(1, 99)))
        self.assertIn("several JVMs", self.tool("comptime", log).err)

    def test_roots_are_never_guessed(self):
        def roots(log):
            return {
                (site["root"] or "").split("(")[0]
                for site in self.json("inline", log, "java.lang.String::coder")["sites"]
            }

        self.assertEqual(roots(PRINT), {""})
        self.assertIn("java.lang.String::length", roots(XML))
        self.assertEqual(roots(XLOG), roots(XML))

    def test_two_forms_give_one_tree(self):
        def nodes(log):
            bodies = self.json("inline", "--tree", log, "java.util.HashMap::computeIfAbsent")[
                "bodies"
            ]
            return [
                (node["depth"], node["bci"], node["callee"].split("(")[0], node["outcome"])
                for node in bodies[0]["nodes"]
            ]

        self.assertGreater(max(nodes(XML))[0], 1)
        self.assertEqual(nodes(XLOG), nodes(XML))

    def test_xml_names_the_callee_that_c1_found(self):
        def calls(log):
            return {
                (event["compile_id"], event["site"]): (
                    event["method"].split("(")[0].split("/0x")[0],
                    event.get("depth"),
                )
                for event in self.events("--kind=inlined", log)
                if event["level"] == "tier 3"
            }

        xml, xlog = calls(XML), calls(XLOG)
        shared = xml.keys() & xlog.keys()
        self.assertGreater(len(shared), 300)
        self.assertEqual([(xml[key], xlog[key]) for key in shared if xml[key] != xlog[key]], [])

    def test_xml_names_the_callee_that_c1_refused(self):
        log = self.write(
            "log",
            "<task compile_id='1' method='a.B c ()V' bytes='9' level='3' stamp='0.1'>\n"
            "<type id='1' name='void'/>\n"
            "<klass id='2' name='a.Map'/>\n<klass id='3' name='a.Hash'/>\n"
            "<method id='4' holder='2' name='get' return='1' bytes='0'/>\n"
            "<parse method='9'>\n<bc code='185' bci='21'/>\n<call method='4'/>\n"
            "<method id='5' holder='3' name='get' return='1' bytes='162'/>\n"
            "<method id='6' holder='3' name='put' return='1' bytes='7'/>\n"
            "<dependency type='unique_concrete_method_4' ctxk='2' x='5' x2='2' x3='4'/>\n"
            "<dependency type='unique_concrete_method' ctxk='2' x='6'/>\n"
            "<inline_fail reason='callee is too large'/>\n</parse>\n"
            "<task_done success='1' stamp='0.2'/>\n",
        )
        self.assertEqual(
            [(e["method"], e["bytecode_bytes"]) for e in self.events("--kind=called", log)],
            [("a.Hash::get()V", 162)],
        )

    def test_secrets_reach_no_output(self):
        xml = (
            text_of(XML)
            .replace(b"<args>\n", b"<args>\n-Dkey=SECRET ")
            .replace(b"<properties>\n", b"<properties>\nkey=SECRET\n")
            .replace(b"Orders 100\n", b"Orders SECRET\n")
        )
        crash = re.sub(
            rb"(jvm_args: |Command Line: |\nPATH=)",
            rb"\1-Dkey=SECRET ",
            text_of(RECORDED / "crash-abort-17-hs_err.log.gz"),
        )
        for data in xml, crash:
            out = self.tool("export", self.write("log", data)).out
            self.assertIn("-XX:+LogCompilation", out)
            self.assertNotIn("SECRET", out)

    def test_only_predefined_and_numeric_entities(self):
        log = self.write(
            "log",
            "<!DOCTYPE x [<!ENTITY e SYSTEM 'file:///none'>]>\n<nmethod compile_id='1' "
            "method='a/B &lt;&#65;&#x42;&e;&amp;lt; ()V' stamp='0,5'/>\n",
        )
        event = self.events("--kind=compile_end", log)[0]
        self.assertEqual((event["method"], event["time_us"]), ("a.B::<AB&e;&lt;()V", 500000))

    def test_the_xml_declaration_is_neither_other_output_nor_a_log(self):
        self.assertEqual(self.total(XML)["lines"]["unrecognized"], 0)
        other = self.write("pom.xml", "<?xml version='1.0' encoding='UTF-8'?>\n<project/>\n")
        self.assertIn("its format is unknown", self.tool("comptime", other, status=2).err)


class Answers(HotSpotTest):
    def test_one_pattern_fits_either_spelling(self):
        for log in XML, PRINT, DATA.parent.parent / "examples/logs/tomcat.vlog.gz":
            for pattern in (
                "java.lang.String::hashCode",
                "java/lang/String.hashCode()I",
                "String.hashCode",
            ):
                with self.subTest(log=log.name, pattern=pattern):
                    self.assertRegex(
                        self.json("method", log, pattern)["methods"][0]["method"],
                        r"^java.lang.String(::|\.)hashCode",
                    )

    def test_a_name_is_found_without_its_escapes(self):
        name = "a.Größe::\\u8a08\\ud835\\udcb3"
        log = self.write("log", compile_line(1, 1, name) + compile_line(2, 2))
        for pattern in "計𝒳", "Größe::計𝒳", "\\u8a08":
            self.assertEqual(
                [found["method"] for found in self.json("method", log, pattern)["methods"]], [name]
            )

    def test_several_logs_are_summed_in_hotspots_words(self):
        text = self.tool("comptime", XML, PRINT).out
        self.assertIn("OSR compiles", text)
        self.assertNotRegex(text, "GCR|DLT")

    def test_a_class_that_is_loaded_anew_is_no_storm(self):
        def log(decompiles="", cause=""):
            return self.write(
                "log",
                "".join(
                    f"<nmethod compile_id='{n}' level='4' method='a.B c ()V' {decompiles}/>\n"
                    + cause
                    + f"<make_not_entrant thread='1' compile_id='{n}' level='4'/>\n"
                    for n in range(1, 21)
                ),
            )

        call_site = "<dependency_failed type='call_site_target_value' stamp='0.1'/>\n"
        self.assertNotIn("deopt-storm", self.findings(log()))
        self.assertIn("deopt-storm", self.findings(log(decompiles="decompiles='1'")))
        self.assertIn("deopt-storm", self.findings(log(cause=call_site)))

    def test_reasons_keep_the_compilers_apart(self):
        rows = self.json("inline", "--reasons", RECORDED / "too-big-21.xml.gz")["reasons"]
        by_reason = {row["reason"]: row for row in rows}
        self.assertEqual((rows[0]["compiler"], rows[-1]["compiler"]), ("C2", "C1"))
        self.assertEqual(by_reason["hot method too big"]["option"], "-XX:FreqInlineSize")
        self.assertEqual(by_reason["callee is too large"]["compiler"], "C1")

    def test_deoptimized(self):
        worst = self.json("method", "--deoptimized", RECORDED / "storm-recompile-21-print.log.gz")[
            "methods"
        ][0]
        self.assertEqual(worst["deoptimized"], 63)
        method = self.json("method", REPORTED / "113-xml-fragment.xml", "applyAsInt")["methods"][0]
        self.assertEqual(method["fate"], "invalidated")
        self.assertEqual(
            [(s["kind"], s["compile_id"], s["bci"], s["action"]) for s in method["setbacks"]],
            [
                ("invalidated", 27, None, None),
                ("trap", 31, 3, "reinterpret"),
                ("invalidated", 31, None, None),
            ],
        )

    def test_exclude(self):
        self.assertEqual(
            self.tool(
                "method", "--in-flight", "--exclude", REPORTED / "125-hs-err-c2-thread.log"
            ).out,
            "-XX:CompileCommand=exclude,demo.net.AddressBook::resolveAlias\n",
        )
        self.assertEqual(
            self.tool("method", "--exclude", REPORTED / "113-xml-fragment.xml", "applyAsInt").out,
            "'-XX:CompileCommand=exclude,demo.Pump$$Lambda*::applyAsInt'\n",
        )

    def test_a_crash_in_compiled_code(self):
        log = self.write(
            "log",
            "# A fatal error has been detected by the Java Runtime Environment:\n"
            "# J 31% c2 a.B.c(I)V java.base (20 bytes) @ 0x10 [0x8+0x8]\n",
        )
        self.assertIn("exclude,a.B::c ", self.findings(log)["jit-crash"]["advice"])

    def test_a_crash_elsewhere(self):
        log = self.write(
            "hs_err",
            "# A fatal error has been detected by the Java Runtime Environment:\n"
            "# C  [libc.so.6+0x85f16]\n",
        )
        self.assertIn("nothing points at", self.findings(log)["no-compile-lines"]["message"])
        self.assertIn("no compile under way", self.tool("method", "--in-flight", log).err)

    def test_jdk_8_is_not_called_25(self):
        text = self.tool("diff", RECORDED / "untiered-8.xml.gz", XML).out
        self.assertIn("JVM level 1.8.0_472-b08 (VM 25.472-b08)", text)
        self.assertIn("JVM level 25.0.3", text)

    def test_diff_matches_lambdas_across_jdks(self):
        old, middle, new = (
            self.write(str(n), compile_line(1, 1, f"A$$Lambda{suffix}::run"))
            for n, suffix in enumerate(["$1", "$1/0x0000000800c01000", "/0x000000007f0001"])
        )
        for log in old, middle:
            self.assertNotIn("Lambda", self.tool("diff", log, new).out)

    def test_a_page_has_trees_in_the_order_of_their_compiles(self):
        task = (
            "<task compile_id='{0}' method='a.B c ()V' bytes='9' level='{1}' stamp='0.{0}'>\n"
            "<type id='1' name='void'/>\n<klass id='2' name='a.C'/>\n"
            "<method id='4' holder='2' name='m{0}' return='1' bytes='70'/>\n"
            "<parse method='9'>\n<call method='4'/>\n<inline_fail reason='too big'/>\n</parse>\n"
            "<task_done success='1' stamp='0.{0}'/>\n"
        )
        log = self.write("log", task.format(1, 3) + task.format(3, 2) + task.format(2, 4))
        self.tool("profile-html", log, self.scratch / "site")
        page = (self.scratch / "site/class_a.B.html").read_text()
        self.assertEqual(re.findall(r"::m(\d)", page.split("Still calls")[1])[0], "3")

    def test_traps_in_inlined_copies(self):
        log = RECORDED / "storm-traps-25-xlog.log.gz"
        method = self.json("method", log, "Nulls::length")["methods"][0]
        self.assertEqual(method["traps"], 7696)

    def test_diff_of_two_forms_says_so_and_leaves_failures_unknown(self):
        skipped = RECORDED / "skipped-25-print.log.gz"
        self.assertIn("side A has another form", self.tool("diff", XLOG, XML).err)
        self.assertNotIn("another form", self.tool("diff", PRINT, skipped).err)
        for baseline, count in (XLOG, None), (PRINT, 0):
            failures = self.json("diff", baseline, skipped)["failures"]
            self.assertEqual({row["a"] for row in failures.values()}, {count})
        page = self.tool("diff", "--format=html", RECORDED / "triple-25-*.gz", skipped).out
        self.assertIn(f"A: 2 runs.</span> <code>{PRINT}</code> and 1 more", page)
        self.assertIn(f"B: 1 run.</span> <code>{skipped}</code></p>", page)
        self.assertIn("OSR compiles", page)

    def test_silent_flushing(self):
        def log(methods, others=0, losses=2, tier=3):
            lines = [(f"a.B::m{n}", tier, True) for n in range(methods)] * losses
            lines += [(f"a.B::o{n}", 3, False) for n in range(others)]
            return self.write(
                "jit.log",
                "".join(
                    compile_line(9, n, name, level, message)
                    for n, (name, level, is_lost) in enumerate(lines, 1)
                    for message in ["", "made not entrant"][: 1 + is_lost]
                ),
            )

        for shape, holds in [
            (dict(methods=20), True),
            (dict(methods=19, losses=4), False),
            (dict(methods=20, losses=1), False),
            (dict(methods=20, tier=1), True),
            (dict(methods=20, tier=4), False),
            (dict(methods=20, others=1960), True),
            (dict(methods=20, others=1961), False),
        ]:
            self.assertEqual("code-cache-full" in self.findings(log(**shape)), holds, shape)
        finding = self.findings(RECORDED / "cache-churn-17.log.gz")["code-cache-full"]
        self.assertEqual((finding["severity"], finding["count"]), ("warning", 35))

    def test_a_cache_that_runs_low(self):
        task = (
            "<task compile_id='{0}' method='A m{0} ()V' bytes='5' level='{1}' stamp='0.{0}'>\n"
            "<code_cache free_code_cache='{2}'/>\n<task_done success='1' stamp='0.{0}'/>\n</task>\n"
        )
        for level, most, free, message in [
            (3, 4 << 20, 1 << 20, None),
            (3, 4 << 20, 1015 << 10, "The code cache ran low: only 1,015 KiB of it was free."),
            (4, 4 << 20, 999, None),
            (3, 1 << 20, 512 << 10, None),
            (3, 1 << 20, 511 << 10, "The code cache ran low: only 511 KiB of it was free."),
        ]:
            log = self.write("jit.xml", task.format(1, level, most) + task.format(2, 4, free))
            self.assertEqual(self.findings(log).get("code-cache-full", {}).get("message"), message)

    def test_the_other_tools(self):
        other = RECORDED / "untiered-8.xml.gz"
        self.assertIn("-XX:-TieredCompilation", self.tool("diff", XML, other).out)
        self.assertIn(
            "tier 4", self.tool("metrics", "--scope=level", "--summary=complete", XML).out
        )
        folded = self.tool("export", "--format=folded", XML).out.splitlines()
        self.assertEqual(sum(int(line.split()[-1]) for line in folded), self.total(XML)["total_us"])
        self.assertIn("java.util.HashMap::", self.tool("export", "--format=perf-map", XML).out)
        trace = json.loads(self.tool("export", "--format=trace", XML).out)["traceEvents"]
        self.assertEqual(sum(event["ph"] == "X" for event in trace), self.total(XML)["timed"])


@needs_jdk
class RealJvm(HotSpotTest):
    def run_java(self, body, *options):
        source = self.write(
            "Work.java",
            "public class Work { static int mix(int x) { %s return x; }"
            "public static void main(String[] a) { int x = 1;"
            "for (int i = 0; i < 300000; i++) x = mix(x); System.out.println(x); } }" % body,
        )
        subprocess.run(["javac", source.name], cwd=self.scratch, check=True)
        done = subprocess.run(
            [
                "java",
                "-Xbatch",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+LogCompilation",
                "-XX:LogFile=jit.xml",
                "-XX:+PrintCompilation",
                "-Xlog:jit+compilation=debug:file=jit.log",
                *options,
                "-cp",
                ".",
                "Work",
            ],
            cwd=self.scratch,
            check=True,
            stdout=subprocess.PIPE,
        )
        return (
            self.scratch / "jit.xml",
            self.write("out.log", done.stdout),
            self.scratch / "jit.log",
        )

    def test_the_three_logs_agree(self):
        xml, *texts = map(self.summary, self.run_java("x = x * 31 + 7;"))
        self.assertGreater(xml["levels"]["tier 4"], 0)
        for text in texts:
            self.assertEqual(
                [text[key] for key in ("levels", "osr", "invalidated")],
                [xml[key] for key in ("levels", "osr", "invalidated")],
            )


if __name__ == "__main__":
    unittest.main()
