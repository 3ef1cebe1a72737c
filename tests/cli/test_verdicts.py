"""vlog-doctor's findings and advice on real logs, and vlog-diff's gates."""

import json
import shlex

from support import DATA, JAVAC, KILLED, TOMCAT, ToolTest, end_line, samples

RECORDED = DATA / "openj9/recorded"
CACHE_FULL = DATA / "openj9/excerpts/code-cache-full.vlog"
TROUBLE = {
    "h2-stderr-untimed": "untimed-log",
    "javac-codecache-full": "code-cache-full",
    "javac-scratch-limit": "scratch-limit",
    "jitserver-client-lost": "jitserver-lost",
    "02-old-ibm-interrupted-loop": "recompile-loop",
    "12-0x-range-slow-warm": "slow-compile",
    "15-ppc64le-aot-header-rejected": "aot-rejected",
    "17-jitserver-crash-client": "jit-crash",
    "33-code-cache-full": "code-cache-full",
    "34-suspended-storm": "code-cache-full",
    "39-pod-log-ssl-errors": "jitserver-lost",
}


def header(options):
    return f"#INFO:  JIT \n#INFO:  options specified:\n#INFO:       {options}\n"


class Doctor(ToolTest):
    def findings(self, *arguments):
        return self.json("doctor", "--fail-on=never", *arguments)["findings"]

    def alarms(self, *arguments):
        return [found["id"] for found in self.findings(*arguments) if found["severity"] != "info"]

    def options_in(self, log):
        """What a shell would make of the options in the first finding's advice."""
        advice = self.findings(self.write("log", log))[0]["advice"]
        return [word for word in shlex.split(advice.replace("JIT's", "")) if word[:2] == "-X"]

    def test_troubled_logs_get_their_finding(self):
        for name, finding in TROUBLE.items():
            for log in samples(f"openj9/*/{name}.vlog*"):
                self.assertIn(finding, self.alarms(log), name)

    def test_reported_logs_get_the_findings_of_their_answers(self):
        for path in samples("openj9/reported/[4-6]*.json") + samples("openj9/reported/2??-*.json"):
            answers, log = json.loads(path.read_text()), path.with_suffix(".vlog")
            alarms = set(self.alarms(log))
            self.assertLessEqual(set(answers.get("findings", [])), alarms, path.name)
            self.assertFalse(alarms & set(answers.get("not_findings", [])), path.name)
            for name in answers.get("names", []):
                self.assertIn(name, self.findings(log)[0]["advice"])

    def test_window_invents_no_interpreted_method(self):
        log = RECORDED / "javac-scratch-limit.vlog.gz"
        for window in "--from=1.6s", "--lines=1:1025", "--lines=1025:1025", "--phase=steady":
            self.assertNotIn("left-interpreted", self.alarms(window, log), window)
            self.assertEqual(self.json("method", "--interpreted",
                             "--from=1.6s", log)["methods"], [])

    def test_advice_keeps_the_users_own_options(self):
        self.assertEqual(
            self.options_in(header("verbose={a|b},scratchSpaceLimit=400000,vlog=my log") +
                            "! (hot) A.f()V time=9us compilationHeapLimitExceeded\n" +
                            end_line("A.f()V"))[0],
            "-Xjit:verbose={a|b},vlog=my log,scratchSpaceLimit=800000")
        self.assertEqual(
            self.options_in(header("exclude={B.*},count=0") +
                            "Method_being_compiled=A.it's$(x)([I)V\n")[0],
            r"-Xjit:exclude={B.*},count=0,exclude={A.it's$(x)(\[I)V}")

    def test_advice_keeps_what_the_user_logs(self):
        for own in "verbose={inlining|JITServer}", "verbose=inlining|JITServer":
            self.assertEqual(self.options_in(header(own) + "+ (warm) A.f()V @ 10-20\n")[0],
                             "-Xjit:verbose={compilePerformance|inlining|JITServer}")

    def test_advice_replaces_the_users_level_for_that_method_alone(self):
        own = "{A.f()V}(optLevel=hot),{A.g()V}(optLevel=hot)"
        self.assertEqual(self.options_in(header(own) + end_line("A.f()V", 2_000_000))[0],
                         "-Xjit:{A.g()V}(optLevel=hot),{A.f()V}(optLevel=cold)")

    def test_only_a_scratch_limit_for_all_methods_is_blamed(self):
        failure = "! (hot) A.f()V time=9us compilationHeapLimitExceeded\n" + end_line("A.f()V")
        for own, is_blamed in [("scratchSpaceLimit=262143", True),
                               ("{B.*}(count=1,scratchSpaceLimit=9)", False)]:
            cause = self.findings(self.write("log", header(own) + failure))[0]["cause"]
            self.assertEqual("Your own" in cause, is_blamed, own)

    def test_failed_loads_of_old_releases_count(self):
        for level in "warm", "AOT load":
            failure = f"! ({level}) A.f{{}}()V time=9us compilationAotValidateFieldFailure\n"
            log = self.write("log", "".join(map(failure.format, range(6))))
            found = {found["id"]: found["count"] for found in self.findings(log)}
            self.assertEqual(found["aot-load-failures"], 6)

    def test_a_second_format_fails_strict(self):
        hotspot = "{0:7} {0:4}       3       a.B::c (9 bytes)\n"
        for count, status in (15, 0), (16, 2):
            log = self.write("log", end_line("A.f()V") * 20 +
                             "".join(map(hotspot.format, range(1, count + 1))))
            done = self.tool("comptime", "--strict", log, status=status)
            self.assertEqual(done.err.count("looks like a HotSpot"), 1)

    def test_a_mixed_fleet_gets_each_jvms_advice(self):
        full = "OpenJDK 64-Bit Server VM warning: CodeCache is full. Compiler has been disabled.\n"
        logs = [CACHE_FULL, self.write("hotspot", full)] + [KILLED] * 6
        for text in (self.tool("doctor", *logs, status=1).out,
                     self.tool("profile-html", *logs, "-").out.split("Outliers")[0]):
            self.assertIn("-Xcodecachetotal", text)
            self.assertIn("-XX:ReservedCodeCacheSize", text)

    def test_advice_keeps_options_in_brackets_whole(self):
        for own in "{B.*}(count=0,scratchSpaceLimit=9),count=1", "exclude={B.f,scratchSpaceLimit=}":
            log = header(own) + "! (hot) A.f()V time=9us compilationHeapLimitExceeded\n"
            self.assertIn(f"-Xjit:{own},scratchSpaceLimit=524288",
                          self.options_in(log + end_line("A.f()V")))

    def test_advice_raises_what_the_log_had(self):
        full = "#PERF:  t=5 <WARNING: JIT CACHES FULL>\n"
        for log, option in [
            (full, "-Xcodecachetotal512m"),
            (header("codetotal=1048576") + full, "-Xjit:codetotal=2097152"),
            (header("datatotal=500000") + "#INFO:  Failed to allocate 2048 Kb data cache\n" + full,
             "-Xjit:datatotal=1000000"),
            ("! (warm) A.f()V time=9us compilationDataCacheError\n", "-Xjit:datatotal=786432"),
            ("+ (warm) A.f()V @ 0-20000000 time=1us\n" + full, "-Xcodecachetotal1024m"),
            ("#INFO:  \tSCC_stats_bytes: size=629145600 free=1\n#PERF:  Free Bytes in SCC = 1 B\n",
             "-Xscmx1200m"),
            ("#JITServer: JITServer Client Mode. Connection Timeout 90000ms\n"
             "#JITServer: t=5 Could not connect to a server.\n", "-XX:JITServerTimeout=180000"),
        ]:
            self.assertIn(option, self.options_in(log))

    def test_advice_has_the_pattern_of_vlog_method(self):
        pattern = self.tool("method", "--in-flight", "--exclude", KILLED).out.strip("'\n")
        [option] = self.findings(KILLED)[0]["options"]
        self.assertEqual(option.partition("vlog=h2-killed,")[2], pattern.removeprefix("-Xjit:"))

    def test_server_that_is_short_of_memory_is_not_sent_to_a_server(self):
        start = " (warm) Compiling A.f()V  OrdinaryMethod j9m=10 remote t=5 compThreadID=0\n"
        failure = ("! (warm) A.f()V j9m=10 time=9us compilationLowPhysicalMemory memLimit=1 KB "
                   "freePhysicalMemory={} MB compThreadID=0\n")
        for log, is_server in [
            ("#JITServer: JITServer Server Mode. Port: 38400.\n"
             "#FAILURE:  Aborting Compilation: Low On Physical Memory 9000000 B\n", True),
            (start + failure.format(256), True), (start + failure.format(255), False),
            (failure.format(23000), False),
        ]:
            found = self.findings(self.write("log", log))[0]
            self.assertEqual((found["id"], "JITServer was short" in found["message"],
                              "+UseJITServer" in found["advice"]),
                             ("low-memory", is_server, not is_server))

    def test_log_without_compile_lines_is_not_called_zero_compiles(self):
        log = DATA / "openj9/reported/47-verbose-jitserver-only.vlog"
        self.assertIn("no compile lines; '-Xjit:verbose=", self.tool("comptime", log).out)

    def test_empty_window_is_no_clean_bill(self):
        self.assertIn("nothing lies in", self.tool("doctor", "--from=100s", TOMCAT).err)

    def test_exit_code_follows_fail_on_and_ignore(self):
        self.tool("doctor", CACHE_FULL, status=1)
        self.tool("doctor", "--fail-on=warning", TOMCAT, KILLED)
        self.tool("doctor", "--fail-on=info", TOMCAT, status=1)
        self.assertNotIn("[code-cache-full]",
                         self.tool("doctor", "--ignore=jit-crash,code-cache-full", CACHE_FULL).out)
        self.tool("doctor", "--ignore=code-cache", CACHE_FULL, status=2)


class Diff(ToolTest):
    def runs(self, name, times):
        for n, us in enumerate(times):
            self.write(f"{name}/{n}", end_line("A.f()V", us))
        return self.scratch / name

    def test_folders_of_runs_and_the_gates(self):
        a, b = self.runs("a", range(100, 104)), self.runs("b", range(150, 154))
        change = self.json("diff", a, b)["metrics"]["total_us"]
        self.assertEqual((change["a"], change["b"], change["significant"]), (101.5, 151.5, True))
        self.assertRegex(self.tool("diff", a, b).out, r"Compiles .* ~ ")
        for status, *use in [(1, "--fail-above=total_us:49%", a, b),
                             (0, "--fail-above=total_us:50%", a, b),
                             (0, "--fail-above=total_us:10%", b, a),
                             (1, "--fail-below=total_us:33%", b, a),
                             (0, "--fail-below=total_us:34%", b, a),
                             (0, "--fail-below=total_us:10%", a, b),
                             (2, "--fail-above=speed:10%", a, b), (2, "--fail-below=10", a, b)]:
            self.tool("diff", *use, status=status)

    def test_one_run_fails_only_without_significance(self):
        gate = ["--fail-above=total_us:10%", self.runs("a", [100]), self.runs("b", [150])]
        self.assertIn("--no-significance", self.tool("diff", *gate).err)
        self.tool("diff", "--no-significance", *gate, status=1)

    def test_new_finding_fails_the_gate_and_comes_first(self):
        broken = RECORDED / "javac-codecache-full.vlog.gz"
        new = self.json("diff", "--fail-on=error", JAVAC, broken, status=1)["new_findings"]
        self.assertEqual([(found["id"], found["severity"]) for found in new[:2]],
                         [("code-cache-full", "error"), ("left-interpreted", "warning")])
        self.assertRegex(self.tool("diff", JAVAC, broken).out,
                         r"(?s)JVM options.*code-cache-full.*Metric")
        self.tool("diff", "--fail-on=warning", broken, JAVAC)
        self.tool("diff", "--fail-on=info", broken, broken)
        short = self.write("short", "#CODECACHE:  CodeCache maximum allocated\n")
        self.tool("diff", "--fail-on=error", short, broken, status=1)

    def test_p_is_exact_for_many_runs_with_ties(self):
        metrics = self.json("diff", "--fail-above=total_us:10%", self.runs("a", [100] * 40),
                            self.runs("b", [100, 200]))["metrics"]
        self.assertAlmostEqual(metrics["total_us"]["p_value"], 4 / 42)

    def test_p_of_large_samples_follows_the_normal_curve(self):
        metrics = self.json("diff", self.runs("a", range(30)),
                            self.runs("b", range(5, 35)))["metrics"]
        # U is 312.5 of 900, and 25 pairs tie.
        self.assertAlmostEqual(metrics["total_us"]["p_value"], 0.04275, places=4)

    def test_stored_body_that_is_loaded_is_no_changed_level(self):
        def log(name, *levels):
            return self.write(name, "".join(f"+ ({level}) A.f{n}()V @ 10-20 time=1us\n"
                                            for n, level in enumerate(levels)))

        changes = self.json("diff", log("a", "AOT warm", "AOT warm", "cold"),
                            log("b", "AOT load", "cold", "AOT load"))["final_levels"]
        self.assertEqual([change["method"] for change in changes], ["A.f1()V", "A.f2()V"])

    def test_recorded_runs_differ_only_where_their_options_do(self):
        for other, verdicts in ("default-b*", [False, False]), ("hot-*", [True, False]):
            document = self.json("diff", "--fail-on=warning", RECORDED / "runs/default-a*",
                                 RECORDED / "runs" / other)
            self.assertEqual([document["metrics"][key]["significant"]
                              for key in ["compiled", "total_us"]], verdicts)

    def test_several_jvms_in_one_file_are_pointed_out(self):
        both = self.write("both", TOMCAT.read_bytes() * 2)
        self.assertIn("several JVMs", self.tool("diff", both, TOMCAT).err)

    def test_graal_files(self):
        metrics = self.json("diff", DATA / "graal/jdk11/sel-run1-aggregated.csv",
                            DATA / "graal/jdk11/sel-run1-compilations.csv")["metrics"]
        self.assertEqual((metrics["BackEnd_Accm"]["a"], metrics["BackEnd_Accm"]["b"]),
                         (292390, 292388))
        self.assertIsNone(metrics["BackEnd_Accm"]["significant"])
