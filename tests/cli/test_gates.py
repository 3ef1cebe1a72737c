"""vlog-diff's exit code, where several limits or several runs bear on it."""

from support import ToolTest, end_line

# One rule, code-cache-full, at each severity.
CACHE = {
    "info": "#CODECACHE:  CodeCache 10 marked as full in reserveSpaceForTrampoline\n",
    "warning": "#CODECACHE:  CodeCache maximum allocated\n",
    "error": "#PERF:  t=5 <WARNING: JIT CACHES FULL>\n",
}


class Limits(ToolTest):
    def test_any_one_limit_fails_the_gate_wherever_it_stands(self):
        # The time rises by 50%; the count and the code stay as they were.
        logs = self.write("a", end_line("A.f()V", 100)), self.write("b", end_line("A.f()V", 150))
        for status, *limits in [
            (1, "--fail-above=total_us:10%", "--fail-above=compiled:10%"),
            (1, "--fail-above=compiled:10%", "--fail-above=total_us:10%"),
            (1, "--fail-above=total_us:10%", "--fail-below=code_bytes:10%"),
            (0, "--fail-above=total_us:50%", "--fail-below=code_bytes:10%"),
        ]:
            with self.subTest(limits):
                self.tool("diff", "--no-significance", *limits, *logs, status=status)


class NewFindings(ToolTest):
    def new_findings(self, a, b, status):
        """Each side is the severity of the finding in each of its runs."""
        for side, severities in ("a", a), ("b", b):
            for n, severity in enumerate(severities):
                self.write(f"{side}/{n}", end_line("A.f()V") + CACHE[severity])
        document = self.json("diff", "--fail-on=error", self.scratch / "a", self.scratch / "b",
                             status=status)
        return [(new["id"], new["severity"], new["runs"]) for new in document["new_findings"]]

    def test_worst_run_of_b_decides(self):
        self.assertEqual(self.new_findings(["warning"], ["warning", "error", "info"], status=1),
                         [("code-cache-full", "error", 3)])

    def test_finding_is_not_new_if_one_run_of_a_has_it_as_severely(self):
        self.assertEqual(self.new_findings(["info", "error", "warning"], ["error"], status=0), [])
