"""vlog-doctor and vlog-diff."""

from support import DATA, JAVAC, TOMCAT, ToolTest, end_line, samples

TROUBLE = {
    "h2-killed": "ended-mid-compile",
    "h2-stderr-untimed": "untimed-log",
    "javac-codecache-full": "code-cache-full",
    "javac-scratch-limit": "scratch-limit",
    "jitserver-client-lost": "jitserver-lost",
    "02-old-ibm-interrupted-loop": "recompile-loop",
    "12-0x-range-slow-warm": "slow-compile",
    "15-ppc64le-aot-header-rejected": "aot-rejected",
    "33-code-cache-full": "code-cache-full",
    "34-suspended-storm": "code-cache-full",
    "39-pod-log-ssl-errors": "jitserver-lost",
}


class Doctor(ToolTest):
    def alarms(self, log):
        findings = self.json("doctor", "--fail-on=never", log)["findings"]
        return [finding["id"] for finding in findings if finding["severity"] != "info"]

    def test_healthy_logs_raise_no_alarm(self):
        for log in [TOMCAT, JAVAC, *samples("openj9/recorded/tomcat-*.gz"),
                    *samples("openj9/recorded/javac-inlining*.gz")]:
            self.assertEqual(self.alarms(log), [], log.name)

    def test_troubled_logs_get_their_finding(self):
        for name, finding in TROUBLE.items():
            for log in samples(f"openj9/*/{name}.vlog*"):
                self.assertIn(finding, self.alarms(log), name)

    def test_empty_window_is_no_clean_bill(self):
        self.assertIn("nothing lies in", self.tool("doctor", "--from=100s", TOMCAT).err)

    def test_exit_code_follows_fail_on(self):
        self.tool("doctor", DATA / "openj9/reported/33-code-cache-full.vlog", status=1)
        self.tool("doctor", "--fail-on=warning", TOMCAT)
        self.tool("doctor", "--fail-on=info", TOMCAT, status=1)


class Diff(ToolTest):
    def test_folders_of_runs_and_the_gate(self):
        for n in range(4):
            self.write(f"a/{n}", end_line("A.f()V", 100 + n))
            self.write(f"b/{n}", end_line("A.f()V", 150 + n))
        a, b = self.scratch / "a", self.scratch / "b"
        change = self.json("diff", a, b)["metrics"]["total_us"]
        self.assertEqual((change["a"], change["b"], change["significant"]), (101.5, 151.5, True))
        self.assertRegex(self.tool("diff", a, b).out, r"Compiles .* ~ ")
        self.tool("diff", "--fail-above=total_us:10%", a, b, status=1)
        self.tool("diff", "--fail-above=total_us:60%", a, b)
        self.tool("diff", "--fail-above=speed:10%", a, b, status=2)
        self.assertIn("can't tell", self.tool("diff", a / "0", b / "0").out)

    def test_recorded_runs_differ_only_where_their_options_do(self):
        folders = samples("openj9/recorded/runs")
        if not folders:
            self.skipTest("VLOG_SAMPLES has no openj9/recorded/runs")
        for other, verdicts in ("default-b*", [False, False]), ("hot-*", [True, False]):
            metrics = self.json("diff", folders[0] / "default-a*", folders[0] / other)["metrics"]
            self.assertEqual([metrics[key]["significant"] for key in ["compiled", "total_us"]],
                             verdicts)

    def test_several_jvms_in_one_file_are_pointed_out(self):
        both = self.write("both", TOMCAT.read_bytes() * 2)
        self.assertIn("several JVMs", self.tool("diff", both, TOMCAT).err)

    def test_graal_files(self):
        metrics = self.json("diff", DATA / "graal/jdk11/sel-run1-aggregated.csv",
                            DATA / "graal/jdk11/sel-run1-compilations.csv")["metrics"]
        self.assertEqual((metrics["BackEnd_Accm"]["a"], metrics["BackEnd_Accm"]["b"]),
                         (292390, 292388))
        self.assertIsNone(metrics["BackEnd_Accm"]["significant"])
