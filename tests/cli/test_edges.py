"""Rare inputs and stated limits, each with the answer that it must get."""

import gzip
import json

from support import DATA, ToolTest, end_line

START = " (warm) Compiling {}  OrdinaryMethod j9m=10  t={} compThreadID={}\n"
CALLS = ("#INL: 1 methods inlined into a1 A.root()V @ 10\n"
         "#INL: #0: a1 #-1 inlined a1@1 -> b2 bcsz=5 B.callee()V\n")


def compile_line(number, prefix="", message=""):
    return f"{prefix}{number:4}       3       A::m{number} (5 bytes){message}\n"


class Edge(ToolTest):
    def log(self, text, name="log"):
        return self.write(name, text)

    def fields(self, text, *keys, kind=None):
        return [tuple(event.get(key) for key in keys) for event in self.events(self.log(text))
                if kind in (None, event["kind"])]

    def finding(self, text, wanted):
        findings = self.json("doctor", "--fail-on=never", self.log(text))["findings"]
        return next(finding for finding in findings if finding["id"] == wanted)

    def error(self, *arguments, status=2):
        return self.tool(*arguments, status=status).err


class Input(Edge):
    def test_ebcdic_lines_end_in_nel(self):
        log = self.log((end_line("A.f()V") + end_line("A.g()V")).replace("\n", "\x85")
                       .encode("cp500"))
        total = self.total("--encoding=IBM500", log)
        self.assertEqual(total["compiled"], 2)

    def test_invalid_byte_is_named_by_its_place(self):
        line = end_line("A.f()V").encode()
        log = self.log(line * 3000 + b"\xff" + line * 9)
        self.assertIn(f"byte {3000 * len(line)} is not valid",
                      self.error("comptime", "--encoding=ASCII", log))
        self.assertIn("unknown encoding 'runes'", self.error("comptime", "--encoding=runes", log))

    def test_trouble_in_a_rotated_part_names_it(self):
        packed = gzip.compress(end_line("A.f()V").encode() * 50)
        last = self.log(end_line("A.g()V"), "jit.log")
        part = self.log(packed + end_line("A.h()V").encode(), "jit.log.1.gz")
        self.assertIn(f"in its part {part}: ", self.tool("comptime", last, part).err)
        self.log(packed[:-9], "jit.log.1.gz")
        self.assertIn(f"in its part {part}: ", self.error("comptime", last, part))

    def test_dated_parts_come_before_numbered_ones(self):
        names = ["jit.log-20260102", "jit.log.1", "jit.log"]
        logs = [self.log(end_line(f"A.m{n}()V"), name) for n, name in enumerate(names)]
        done = self.tool("export", *reversed(logs))
        self.assertEqual([json.loads(line)["method"] for line in done.out.splitlines()],
                         ["A.m0()V", "A.m1()V", "A.m2()V"])
        self.assertIn("dated parts are taken to be older", done.err)

    def test_records_glued_into_one_line(self):
        piece = "+ (warm) A.f()V @ 10-20 OrdinaryMethod - Q_SZ=0 time=5us"
        for count, problems in (256, 0), (300, 1):
            done = self.tool("export", self.log(piece * count + "\n"))
            self.assertEqual((done.out.count('"compile_end"'), done.out.count("too many lines")),
                             (256, problems))
        self.assertEqual(self.fields(piece + " " + START.format("A.g()V", 5, 0)[1:], "method"),
                         [("A.f()V",), ("A.g()V",)])

    def test_one_stray_line_does_not_make_a_profile_a_jit_log(self):
        log = self.log(end_line("A.f()V").encode() + (DATA / "wonka/small.txt").read_bytes())
        self.assertIn("this is a Wonka profile", self.error("comptime", log))

    def test_syslog_names_the_process(self):
        log = "".join(f"Jan  2 03:04:05 host java[{pid}]: " + end_line("A.f()V", pid)
                      for pid in [71, 802, 71])
        self.assertEqual(sorted(self.fields(log, "stream", "duration_us")),
                         [("71", 71), ("71", 71), ("802", 802)])

    def test_journal_joins_a_partial_message(self):
        line = end_line("A.f()V").rstrip()
        parts = [{"MESSAGE": line[:20], "CONTAINER_PARTIAL_MESSAGE": "true"},
                 {"MESSAGE": line[20:], "CONTAINER_PARTIAL_MESSAGE": "true",
                  "CONTAINER_PARTIAL_LAST": "true"}, {"MESSAGE": line}]
        log = "".join(json.dumps({"CONTAINER_NAME": "web", **part}) + "\n" for part in parts)
        self.assertEqual(self.fields(log, "stream", "duration_us"), [("web", 5), ("web", 5)])

    def test_stream_of_another_format_is_passed_over(self):
        profile = (DATA / "wonka/handmade.txt").read_text().splitlines(True)
        log = "a  | " + end_line("A.f()V") + "".join(f"b  | {line}" for line in profile)
        done = self.tool("comptime", "--format=json", self.log(log))
        self.assertEqual(json.loads(done.out)["total"]["compiled"], 1)
        self.assertIn("passed over", done.err)


class HotSpot(Edge):
    def test_dates_count_from_the_first(self):
        for first, second in [("2026-01-02T08:31:59.900+0000", "2026-01-02T08:32:01.150+0000"),
                              ("1798273958185ms", "1798273959435ms")]:
            log = compile_line(1, f"[{first}] ") + compile_line(2, f"[{second}] ")
            self.assertEqual(self.fields(log, "time_us"), [(0,), (1250000,)])
        self.assertEqual(self.fields(compile_line(1, "[1798273958185ms][20ms] "), "time_us"),
                         [(20000,)])

    def test_invalidation_in_both_forms_counts_once(self):
        log = "".join(compile_line(1, prefix, message) for message in ["", "   made not entrant"]
                      for prefix in ["     20 ", "[0.020s][debug][jit,compilation] "])
        self.assertEqual(self.fields(log, "kind"), [("compile_end",), ("invalidated",)])

    def test_lines_before_the_first_process_id_are_that_process(self):
        log = compile_line(1, "     20 ") + compile_line(2, "[0.030s][70][71][debug][jit] ")
        self.assertEqual(self.fields(log, "stream"), [("70",), ("70",)])

    def test_failure_too_late_to_take_a_success_back_is_told(self):
        log = "".join(compile_line(n, "     20 ") for n in range(1, 65537))
        failure = compile_line(1, "     30 ", "   COMPILE SKIPPED: out of nodes")
        self.assertEqual(self.tool("comptime", self.log(log + failure)).err, "")
        log += compile_line(65537, "     20 ") + failure
        self.assertIn("1 compiles failed so long after", self.tool("export", self.log(log)).err)

    def test_crash_in_a_native_wrapper_is_not_the_jits(self):
        head = "# A fatal error has been detected by the Java Runtime Environment:\n"
        frame = "# J 31  {}A.f()V (0 bytes) @ 0x00007f44 [0x00007f40+0x4]\n"
        for compiler, place in ("", "elsewhere"), ("jvmci ", "compiled_code"):
            self.assertEqual(self.fields(head + frame.format(compiler), "name")[1], (place,))

    def test_xml_tag_without_its_id_and_text_after_the_end(self):
        log = ("<hotspot_log version='160 1' process='1'>\n<tty>\n<nmethod stamp='0.1'/>\n"
               "</tty>\n</hotspot_log>\nthe program goes on\n")
        self.assertEqual(sorted(self.fields(log, "line", "kind")),
                         [(3, "damaged"), (6, "unrecognized")])

    def test_advice_knows_of_sized_code_heaps(self):
        log = (DATA / "hotspot/constructed/compilation.xml").read_text()
        for options, told in ("-XX:ProfiledCodeHeapSize=2m", True), ("-Xss1m", False):
            advised = self.finding(log.replace("-Xmx1g", options), "code-cache-full")["options"]
            self.assertEqual("-XX:ProfiledCodeHeapSize=236m" in advised, told, advised)


class OpenJ9(Edge):
    def test_worst_stall_keeps_its_own_queue(self):
        log = ""
        for start_ms, seconds, queue in (0, 30, 15), (40000, 12, 99):
            log += START.format("A.f()V", start_ms, 0) + end_line(
                "A.f()V", seconds * 1000000).replace("Q_SZ=0", f"Q_SZ={queue}")
            log += START.format("A.g()V", start_ms + seconds * 1000, 0) + end_line("A.g()V")
        message = self.finding(log, "jit-stalled")["message"]
        self.assertRegex(message, r"30\.0 s.* 15 ")

    def test_crash_among_several_compiles_names_the_oldest(self):
        log = (START.format("A.f()V", 5, 0) + START.format("A.g()V", 6, 1)
               + "Type=Segmentation error vmState=0x00050080\n")
        self.assertIn("one of 2 compiles under way; the oldest is of A.f()V",
                      self.finding(log, "jit-crash")["message"])

    def test_javacore_names_compiled_code(self):
        log = end_line("A.f()V") + "1XHEXCPMODULE  Compiled method: A.f()V\n"
        self.assertIn("had made for A.f()V", self.finding(log, "jit-crash")["message"])

    def test_outage_without_a_clock_has_a_line(self):
        log = end_line("A.f()V") + "#JITServer: Lost connection to the server (serverUID=7)\n"
        self.assertIn("from log line 2 to the end", self.finding(log, "jitserver-lost")["message"])

    def test_excluded_method_was_never_attempted(self):
        log = START.format("A.f()V", 5, 0) + "! A.f()V j9m=10 cannot be translated compThreadID=0\n"
        method, = self.json("method", self.log(log), "A.f")["methods"]
        self.assertEqual((method["fate"], method["attempts"]), ("excluded", []))

    def test_whole_match_in_a_later_run_displaces_a_partial_one(self):
        header = "#INFO:  StartTime: Jan 05 09:30:00 2026\n"
        log = self.log(header + end_line("BA.f()V") + header + end_line("A.f()V"))
        self.assertEqual([row["method"] for row in self.json("method", log, "A.f()V")["methods"]],
                         ["A.f()V"])

    def test_calls_keep_their_root_in_a_window_and_say_when_it_is_lost(self):
        site, = self.json("inline", "--lines=2:", self.log(CALLS), "B.callee")["sites"]
        self.assertEqual(site["root"], "A.root()V")
        self.assertIn("(the block's header is missing)",
                      self.tool("inline", self.log(CALLS.split("\n", 1)[1]), "B.callee").out)

    def test_many_methods_keep_their_ids_and_a_new_run_forgets_them(self):
        header = "#INFO:  StartTime: Jan 05 09:30:00 2026\n"
        lines = "".join(START.format(f"A.m{n}()V", 5, 0) for n in range(60000))
        log = header + lines * 2 + (header + end_line("A.m9()V")) * 2
        self.assertEqual([row for row in self.fields(log, "method_id") if row != (None,)],
                         [(n,) for n in [*range(60000), *range(60000), 0, 0]])


class Reports(Edge):
    def test_markdown_keeps_every_bar_in_its_cell(self):
        out = self.tool("comptime", "--format=markdown", self.log(end_line("A.a|b|c()V"))).out
        self.assertIn(r"`A.a\|b\|c` |", out)

    def test_what_a_gate_or_a_filter_cannot_tell(self):
        timed, untimed = (DATA / f"openj9/excerpts/{name}.vlog" for name in ["tomcat", "untimed"])
        self.assertIn("one side's logs do not record it",
                      self.tool("diff", "--no-significance", "--fail-above=total_us:1%", timed,
                                untimed).err)
        self.assertIn("cannot filter by thread",
                      self.error("metrics", "--thread-filter=a", DATA / "graal/small/name.txt"))
        self.assertIn("name is empty", self.error("method", timed, ""))

    def test_metric_in_two_units_is_refused(self):
        log = self.log("a;Size;1;us\nb;Size;2;bytes\n")
        self.assertIn("Size comes in two different units", self.error("metrics", log))

    def test_dump_that_went_to_a_file_says_where(self):
        log = self.log((DATA / "graal/small/name.txt").read_text()
                       + "Writing debug values to /tmp/values.csv\n")
        self.assertIn("not here but in /tmp/values.csv", self.tool("metrics", log).err)

    def test_unknown_list_of_pages_is_left_alone(self):
        listing = self.log("libvlog pages 2\n", "site/.vlog-pages")
        self.assertIn("not a list of pages that this release can read",
                      self.error("profile-html", self.log(end_line("A.f()V")), listing.parent))
        self.assertEqual(list(listing.parent.iterdir()), [listing])
