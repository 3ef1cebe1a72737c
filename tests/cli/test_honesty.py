"""A page says what its input lacks, and a comparison what went away."""

import json
import re

from support import DATA, KILLED, TOMCAT, WONKA, ToolTest

SICK = DATA / "hotspot/recorded/huge-25.xml.gz"
HEALTHY = DATA / "hotspot/recorded/triple-25.xml.gz"


class Pages(ToolTest):
    def index(self, *arguments, status=0):
        self.tool("profile-html", *arguments, self.scratch / "report", status=status)
        return (self.scratch / "report/index.html").read_text()

    def test_an_unreadable_log_is_named_and_costs_no_report(self):
        bad = self.write("bad.vlog.gz", TOMCAT.read_bytes()[:20])
        for good in [HEALTHY], [HEALTHY, SICK]:
            page = self.index(*good, bad, status=2)
            self.assertIn("<p>bad.vlog.gz:", page)
            self.assertNotIn(str(self.scratch), page)

    def test_a_crash_report_has_no_empty_sections(self):
        page = self.index(DATA / "hotspot/recorded/crash-abort-17-hs_err.log.gz")
        self.assertEqual(re.findall(r"<h2[^>]*>(.*)</h2>", page)[:2],
                         ["The JIT's state", "JVM and options"])

    def test_days_are_labelled_in_hours(self):
        log = "".join(f"{ms:8} {n:4}       3       A::f{n} (5 bytes)\n"
                      for n, ms in enumerate(range(0, 3 * 86400000, 8640000), 1))
        self.assertIn(">60 h</text>", self.index(self.write("days.log", log)))

    def test_a_window_is_named(self):
        self.assertIn("only what was logged from 1.000 s.", self.index("--from=1s", TOMCAT))

    def test_sick_logs_come_first(self):
        logs = self.index(HEALTHY, SICK).partition(">Logs</h2>")[2]
        self.assertLess(logs.index("huge-25"), logs.index("triple-25"))

    def test_a_comparison_has_its_warnings(self):
        cut = self.write("cut.vlog", "#INFO:  x\n+ (warm) A.f()V @ 1-2 OrdinaryMethod\n+ (wa")
        warning = self.tool("diff", "-o", self.scratch / "x.html", KILLED, cut).err
        self.assertIn("cut.vlog:3", warning)
        self.assertIn("<p>cut.vlog:3", (self.scratch / "x.html").read_text())

    def test_a_cure_and_an_option_of_some_runs(self):
        self.assertEqual([row["id"] for row in self.json("diff", SICK, HEALTHY)["gone_findings"]],
                         ["not-compilable"])
        for name, flag in ("a/1", ""), ("b/1", "-Xbatch"), ("b/2", ""):
            self.write(name, "<hotspot_log version='160 1' process='1' time_ms='1'>\n"
                       f"<args>\n-XX:+LogCompilation {flag}\n</args>\n<tty>\n")
        self.assertEqual(self.json("diff", self.scratch / "a", self.scratch / "b")["settings"],
                         [{"side": "b", "setting": "-Xbatch", "runs": "1 of 2"}])

    def test_wonka_says_who_allocates(self):
        self.assertIn("Methods that allocate most", self.index(WONKA))
        pages = "".join(page.read_text() for page in self.scratch.glob("report/class_*"))
        self.assertIn("Allocated by", pages)
        self.assertIn("the rest of its runs", pages)

    def test_a_trace_has_traps_and_compilers(self):
        events = json.loads(self.tool("export", "--format=trace", HEALTHY).out)["traceEvents"]
        tracks = {event["args"]["name"][:9] for event in events if event["name"] == "thread_name"}
        self.assertLessEqual({"C1 thread", "C2 thread", "Traps"}, tracks)
        self.assertEqual(sum(event.get("cat") == "trap" for event in events),
                         self.total(HEALTHY)["traps"])
