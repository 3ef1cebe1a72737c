"""A page says what its input lacks, and a comparison what went away."""

import json
import re

from support import DATA, KILLED, TOMCAT, WONKA, ToolTest, text_of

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

    def test_a_window_is_named(self):
        self.assertIn("only what was logged from 1.000 s.", self.index("--from=1s", TOMCAT))

    def test_every_page_names_the_window_and_leads_to_the_warnings(self):
        self.index("--from=1s", self.write("cut.vlog", text_of(TOMCAT) + b"+ (wa"))
        for name in "ranking_time.html", "packages.html", "class_java.lang.String.html":
            page = (self.scratch / "report" / name).read_text()
            self.assertIn("only what was logged from 1.000 s.", page)
            self.assertIn('<a href="index.html">the warnings</a>', page)
        self.assertIn("only what was logged from 1.000 s.",
                      self.tool("diff", "--format=html", "--from=1s", TOMCAT, TOMCAT).out)

    def test_a_warning_keeps_the_name_of_each_file(self):
        for name in "empty.vlog", "junk.log":
            self.write(f"pods/{name}", "" if "empty" in name else "junk\n")
        self.write("pods/good.vlog.gz", KILLED.read_bytes())
        self.assertIn("<p>empty.vlog, junk.log: passed over", self.index(self.scratch / "pods"))

    def test_no_page_asks_for_an_option_that_was_given(self):
        page = self.index(DATA / "hotspot/recorded/killed-21.xml.gz")
        self.assertIn("This log has no compile times", page)
        self.assertNotIn("Run the JVM with", page)

    def test_a_dump_has_no_empty_pages(self):
        self.index(DATA / "openj9/provoked/healthy.javacore.txt.gz")
        self.assertEqual([page.name for page in self.scratch.glob("report/*.html")], ["index.html"])

    def test_a_window_does_not_date_an_outage_that_it_cuts(self):
        log = self.write("log", "#JITServer: t=1000 Lost connection to the server (serverUID=1)\n"
                         "#JITServer: t=5000 Could not connect to a server. Next attempt in 9 ms.\n"
                         "#JITServer: t=9000 Connected to a server (serverUID=2)\n")
        self.assertIn("from 1.000 s to 9.000 s", self.index(log))
        self.assertIn("from 5.000 s or earlier to 9.000 s", self.index("--from=2s", log))
        self.assertIn("to the end of the window", self.index("--to=6s", log))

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
        for table in re.findall(r"Allocated by.*?</table>", pages, re.S):
            counts = [int(n) for n in re.findall(r'<td class="n"[^>]*>(\d+)</td>.*<a ', table)]
            self.assertEqual(counts, sorted(counts, reverse=True))
        self.assertIn("Allocated by", pages)
        self.assertIn("the rest of its runs", pages)

    def test_a_trace_has_traps_and_compilers(self):
        events = json.loads(self.tool("export", "--format=trace", HEALTHY).out)["traceEvents"]
        tracks = {event["args"]["name"][:9] for event in events if event["name"] == "thread_name"}
        self.assertLessEqual({"C1 thread", "C2 thread", "Traps"}, tracks)
        self.assertEqual(sum(event.get("cat") == "trap" for event in events),
                         self.total(HEALTHY)["traps"])

    def test_a_trace_has_each_finding_from_its_start_to_its_end(self):
        stalled = DATA / "openj9/provoked/stalled.vlog.gz"
        trace = json.loads(self.tool("export", "--format=trace", TOMCAT, stalled).out)
        self.assertEqual([(event["ph"], event["pid"], round(event["ts"] / 1e6))
                          for event in trace["traceEvents"] if event["name"] == "jit-stalled"],
                         [("b", 2, 2), ("e", 2, 20)])
