import json
import re
import resource
from html.parser import HTMLParser

from support import (DATA, GRAAL, JAVAC, KILLED, ODD_NAMES, UNTIMED, WONKA, ToolTest, end_line,
                     samples, text_of)

KEYS = ["runs", "bytecodes", "bytecodes_avg", "ttime", "ttime_avg", "rtime", "rtime_avg", "natime",
        "natime_avg"]
COMPILATIONS = DATA / "graal/jdk11/sel-run1-compilations.csv"
HOTSPOT = [DATA / "hotspot/recorded" / name for name in
           ["crash-abort-17.xml.gz", "inlining-17.log.gz", "storm-traps-25-xlog.log.gz"]]
HEAD = "XX: - Profile data :\nTL000: wonka.vm.SystemClassLoader\n"


def row(method, runs=1, total=1):
    return f"TD000: {runs} | 1 1 | {total} 1 | 1 1 | 1 1 | 0 0 | J | {method}\n"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.tags, self.rows, self.open = [], [], set(), [], []
        self.pieces = []
        self.feed(path.read_text())
        self.text = "".join(self.pieces)
        assert self.open == [], (path, self.open)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self.ids += [attributes["id"]] if "id" in attributes else []
        self.links += [re.sub(r"\?[^#]*", "", attributes[key]) for key in ("href", "src")
                       if key in attributes]
        self.open += [] if tag in ("meta", "link") else [tag]
        if tag == "tr" and "tbody" in self.open:
            self.rows.append([])
        if tag == "td":
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.pieces.append(data)
        if "td" in self.open:
            self.rows[-1][-1] += data


class Site(ToolTest):
    def build(self, log, *options, name="site"):
        self.tool("profile-html", *options, log, self.scratch / name)
        return {path.name: Page(path) for path in (self.scratch / name).glob("*.html")}

    def test_pages_are_well_formed_and_no_link_is_dead(self):
        for n, log in enumerate([JAVAC, ODD_NAMES, UNTIMED, GRAAL, COMPILATIONS, *HOTSPOT,
                                 DATA / "openj9/excerpts", *samples("wonka/*.txt")]):
            pages = self.build(log, name=str(n))
            reached = {"index.html"}
            for name, page in pages.items():
                self.assertEqual(len(page.ids), len(set(page.ids)), name)
                self.assertNotIn("img", page.tags)
                for link in set(page.links) - {"report.css", "report.js"}:
                    target, _, anchor = link.partition("#")
                    self.assertIn(anchor or "main", pages[target or name].ids, link)
                    reached.add(target or name)
            self.assertEqual(reached, set(pages), log.name)

    def test_pages_are_the_same_on_any_number_of_threads(self):
        sites = []
        for threads in 1, 4:
            folder = self.scratch / str(threads)
            self.tool("profile-html", f"--threads={threads}", HOTSPOT[0], KILLED, folder)
            sites.append({path.name: path.read_bytes() for path in folder.iterdir()})
        self.assertGreater(len(sites[0]), 200)
        self.assertEqual(sites[0].keys(), sites[1].keys())
        self.assertEqual([name for name in sites[0] if sites[0][name] != sites[1][name]], [])

    def test_name_that_is_cut_on_one_line_and_whole_on_another_is_one_method(self):
        name = f"A.{'m' * 700}(J)V"
        log = f" {f'(warm) Compiling {name}'[:639]}\n" + end_line(name)
        rows = self.build(self.write("log", log))["class_A.html"].rows
        self.assertEqual([(cells[0], cells[2]) for cells in rows[:-1]], [(name[2:], "1")])

    def test_wonka_has_the_pages_of_profile_java(self):
        pages = self.build(WONKA)
        for name in ["classloaders.html", "classloader_0_wonka.vm.SystemClassLoader.html",
                     "class_demo.shop.Main$Item.html", "class_demo.plug.Discount.html",
                     "class_demo.plug.Discount~2.html", "allocations.html"]:
            self.assertIn(name, pages)
        self.assertIn("void <init>(java.lang.String, int)",
                      pages["class_demo.shop.Main$Item.html"].text)
        for column, key in enumerate(KEYS):
            rows = pages[f"methodtimings_{key}.html"].rows
            numbers = [int(cells[column].replace(",", "")) for cells in rows if cells[column]]
            self.assertEqual(len(rows), 31)
            self.assertEqual(numbers, sorted(numbers, reverse=True))
        self.assertIn(["4", "0", "0", "2,260,533", "565,133", "2,260,531", "565,132", "", "", "N",
                       "java.lang.Thread.sleep0(long, int)"], rows)

    def test_means_rank_by_exact_ratio_and_rankings_say_where_they_stop(self):
        dump = self.write("dump", HEAD + row("A.c()V", 10, 10) + row("A.a()V", 10, 15) +
                          row("A.b()V", 10, 19) + row("A.Z()V", 20, 30) + "XX:\n")
        page = self.build(dump, "--top=3")["methodtimings_ttime_avg.html"]
        self.assertEqual([cells[-1] for cells in page.rows], ["A.b()", "A.Z()", "A.a()"])
        self.assertIn("top 3 of 4", page.text)

    def test_rankings_count_the_methods_that_ran(self):
        dump = HEAD + "".join(row(f"A.m{runs}()V", runs) for runs in range(3)) + "XX:\n"
        page = self.build(self.write("dump", dump))["methodtimings_runs.html"]
        self.assertEqual([cells[-1] for cells in page.rows], ["A.m2()", "A.m1()"])
        self.assertIn("All 2 methods that ran", page.text)

    def test_types_link_only_to_classes_that_have_a_page(self):
        dump = self.write("dump", HEAD + row("A.f([LB;LC;)V") + row("B.g(Q)V") + "XX:\n")
        pages = self.build(dump)
        self.assertIn("void f(B[], C)", pages["class_A.html"].text)
        self.assertEqual([link for link in pages["class_A.html"].links if "class_" in link],
                         ["class_B.html"])
        self.assertIn("g(Q)V", pages["class_B.html"].text)

    def test_file_names_are_bounded_safe_and_distinct(self):
        classes = ["a", "A", "../../x", "x" * 300 + "1", "x" * 300 + "2", "a b#?%"]
        dump = HEAD + "".join(row(f"{name}.f()V") for name in classes) + "XX:\n"
        names = [name for name in self.build(self.write("dump", dump * 2)) if "class_" in name]
        self.assertEqual(len({name.lower() for name in names}), 2 * len(classes))
        for name in names:
            self.assertRegex(name, r"^[\w.$~-]{1,160}$")
        self.assertEqual(sorted(path.name for path in self.scratch.iterdir()), ["dump", "site"])

    def test_second_run_removes_our_stale_pages_and_nothing_else(self):
        self.build(WONKA)
        self.write("site/class_mine.html", "<p>mine</p>")
        self.assertEqual(set(self.build(GRAAL)), {"index.html", "class_mine.html"})

    def test_list_of_pages_of_release_1_0_is_read_and_cannot_reach_outside(self):
        outside = self.write("outside", "mine")
        stale = self.write("site/old.html", "")
        self.write("site/.vlog-pages", "libvlog pages 1\nold.html\n../outside\n")
        self.build(GRAAL)
        self.assertEqual((stale.exists(), outside.exists()), (False, True))

    def test_file_that_is_not_ours_is_not_overwritten(self):
        mine = self.write("site/index.html", "mine")
        self.assertIn("index.html", self.tool("profile-html", WONKA, mine.parent, status=2).err)
        self.assertEqual([path.read_text() for path in mine.parent.iterdir()], ["mine"])

    def test_failed_write_leaves_the_earlier_report_whole(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

        self.build(GRAAL)
        site = self.scratch / "site"
        before = {path: path.read_bytes() for path in site.iterdir()}
        done = self.tool("profile-html", KILLED, site, status=2, preexec_fn=small_disk)
        self.assertIn("cannot write", done.err)
        self.assertEqual({path: path.read_bytes() for path in site.iterdir()}, before)
        self.assertIn("cannot write",
                      self.tool("profile-html", KILLED, site / "index.html/sub", status=2).err)

    def test_single_file_needs_nothing_else(self):
        for log in [KILLED, WONKA, COMPILATIONS]:
            self.tool("profile-html", log, self.scratch / "report.html")
            page = Page(self.scratch / "report.html")
            self.assertLessEqual({link.removeprefix("#") for link in page.links}, set(page.ids))
            self.assertIn("svg", page.tags)
        self.assertIn("Top methods", page.text)

    def test_overview_leads_with_findings_and_names_missing_options(self):
        text = self.build(UNTIMED)["index.html"].text
        self.assertLess(text.index("untimed-log"), text.index("Timeline"))
        self.assertRegex(text, r"no clock.*compilePerformance")

    def test_charts_do_not_grow_with_the_log(self):
        shapes = [len(re.findall("<rect", self.tool("profile-html", "-", "-",
                                                    input=text_of(KILLED) * copies).out))
                  for copies in [10, 100]]
        self.assertLess(shapes[1], 2 * shapes[0])

    def test_outage_costs_what_the_client_compiled_meanwhile(self):
        log = DATA / "openj9/recorded/jitserver-client-lost.vlog.gz"
        after = text_of(log).decode().partition("Lost connection to the server")[2].splitlines()
        local = [line for line in after if re.match(r"\+ \(", line)
                 and not re.search(" remote ", line)]
        self.assertGreater(len(local), 1000)
        text = self.build(log)["index.html"].text
        self.assertIn("Without the server for10.9 s", text)
        self.assertIn(f"Local compiles meanwhile{len(local):,}", text)

    def test_repeated_calls_are_counted_and_listed_under_the_callee(self):
        calls = ("#INL: 1 methods inlined into a1 A.f()V @ 10\n"
                 "#INL: #0: a1 #-1 inlined a1@3 -> b2 bcsz=7 B.small()V\n" +
                 "".join(f"#INL: a1 called a1@{bci} -> b3 bcsz=90 B.big()V\n"
                         for bci in [5, 9, 9, 12, 5]))
        pages = self.build(self.write("log", calls + end_line("A.f()V", 10)))
        self.assertIn("B.big()V called ×3", pages["class_A.html"].text)
        self.assertIn(["3", "B.big()V", "called"], pages["class_A.html"].rows)
        self.assertIn("Stayed a call 3 times", pages["class_B.html"].text)
        self.assertIn(["3", "A.f", "warm", "called", "3"], pages["class_B.html"].rows)
        self.assertIn(["1", "A.f", "warm", "inlined", "3", "2"], pages["class_B.html"].rows)

    def test_method_of_many_jvms_sums_all_and_shows_the_costliest(self):
        for n in range(8):
            self.write(f"logs/{n}.vlog", end_line("A.f()V", [5, 1, 7, 2, 8, 3, 6, 4][n] * 100))
        pages = self.build(self.scratch / "logs")
        self.assertEqual(pages["ranking_time.html"].rows[0][:3:2], ["3.60 ms", "8"])
        self.assertEqual(re.findall(r"(\d)\.vlog", pages["class_A.html"].text), list("02467"))
        self.assertIn("8 copies of this method", pages["class_A.html"].text)

    def test_a_sick_jvms_method_is_shown_first_though_healthy_ones_took_longer(self):
        for n in range(7):
            self.write(f"logs/{n}.vlog", end_line("A.f()V", 900))
        self.write("logs/8.vlog", "! (warm) A.f()V time=5us compilationFailure\n" * 3)
        pages = self.build(self.scratch / "logs")
        self.assertEqual(re.findall(r"(\d)\.vlog", pages["class_A.html"].text), list("80123"))

    def test_overloads_in_a_text_log_are_all_shown_by_size(self):
        log = "".join(f"{n:8} {n:4}       3       A::f ({n * 10} bytes)\n" for n in range(1, 8))
        text = self.build(self.write("log", log))["class_A.html"].text
        self.assertEqual(re.findall(r"the overload with (\d+) B", text),
                         [str(n * 10) for n in range(1, 8)])
        self.assertNotIn("class loaders", text)

    def test_without_roots_the_nesting_gives_the_caller(self):
        at = " " * 30
        log = ("      50    1       4       A::f (50 bytes)\n"
               f"{at}@ 17   B::g (47 bytes)   inline (hot)\n"
               f"{at}  @ 8   C::h (5 bytes)   accessor\n"
               f"{at}  @ 9   C::other (5 bytes)   callee is too large\n"
               f"{at}@ 20   B::g (47 bytes)   inline (hot)\n"
               f"{at}  @ 48   C::far (5 bytes)   accessor\n")
        page = self.build(self.write("log", log))["class_C.html"]
        self.assertEqual([cells for cells in page.rows if "not logged" in cells], [
            ["1", "not logged", "inlined", "accessor", "48", "6"],
            ["1", "not logged", "B::g", "inlined", "accessor", "8", "3"],
            ["1", "not logged", "called", "callee is too large", "9", "4"]])
        self.assertIn("no inlining trees, as it does not say which compile", page.text)

    def test_no_caller_is_given_once_two_threads_of_c1_are_seen_to_print(self):
        def callers(*calls):
            log = "      50    1       3       A::f (50 bytes)\n" + "".join(
                f"{' ' * (28 + 2 * depth)}@ {bci}   B::m{n} (20 bytes)   inline\n"
                for n, (depth, bci) in enumerate(calls))
            return [event.get("caller") for event in self.events(self.write("log", log))[1:]]

        self.assertEqual(callers((1, 1), (2, 2), (1, 5), (2, 6)), [None, "B::m0", None, "B::m2"])
        self.assertEqual(callers((1, 1), (3, 2), (1, 5), (2, 6)), [None] * 4)

    def test_remaining_calls_are_those_of_the_final_code(self):
        first = ("      50    1    b  3       A::f (50 bytes)\n"
                 f"{' ' * 30}@ 9   C::g (50 bytes)   callee is too large\n")
        later = "      60    2    b  4       A::f (50 bytes)\n"
        self.assertIn("Still calls 1", self.build(self.write("a", first))["class_A.html"].text)
        self.assertNotIn("Still calls",
                         self.build(self.write("b", first + later))["class_A.html"].text)

    def test_a_storm_has_its_count_on_its_card_and_on_its_methods_page(self):
        pages = self.build(DATA / "hotspot/recorded/storm-traps-25.xml.gz")
        self.assertIn("Occurrences7,684", pages["index.html"].text)
        self.assertIn(["7,684", "Nulls::batch", "null_check", "1", "0.283 s", "1.882 s"],
                      pages["class_Nulls.html"].rows)

    def test_a_method_name_has_its_characters_and_not_their_escapes(self):
        self.build(self.write("log", "      50    1       3       A::\\u8a08x (5 bytes)\n"))
        for name in "class_A.html", "ranking_attempts.html", "compiles.js", "search-index.js":
            self.assertIn("A::\u8a08x", (self.scratch / "site" / name).read_text()
                          .replace("<h3>", "A::"), name)

    def test_hotspot_is_not_asked_for_what_it_cannot_log(self):
        text = self.build(HOTSPOT[0])["ranking_scratch.html"].text
        self.assertIn("HotSpot does not log", text)
        self.assertNotIn("LogCompilation", text)

    def test_fleet_has_a_row_and_an_overview_for_each_log(self):
        logs = sorted(DATA.glob("openj9/recorded/j*.vlog.gz"))
        pages = self.build(logs[-1], *logs[:-1])
        rows = {cells[0]: cells for cells in pages["index.html"].rows if len(cells) > 3}
        for log in logs:
            alone = self.build(log, name=log.name)["index.html"]
            overview = pages[f"log_{log.name}.html"]
            findings = json.loads(self.tool("doctor", "--format=json", "--fail-on=never", log).out)
            ids = [finding["id"] for finding in findings["findings"]]
            self.assertEqual(overview.rows, alone.rows)
            self.assertEqual(re.findall(r"(?:error|warning|info) (\w+-[\w-]+) ", overview.text),
                             ids)
            self.assertEqual(rows[log.name][3], ids[0])
        self.assertIn("only JIT logs", self.tool("profile-html", KILLED, WONKA, "-", status=2).err)

    def test_wonka_without_an_allocation_counter_shows_no_instances(self):
        page = self.build(self.write("dump", HEAD + row("A.f()V") + "XX:\n"))["class_A.html"]
        self.assertNotIn("Instances", page.text)
        self.assertIn("names no caller", page.text)
        self.assertIn("Instances0", self.build(WONKA)["class_demo.shop.Main.html"].text)

    def test_graal_compilations_rank_by_their_flat_timers(self):
        rows = [("A.f()", 0, "X_Flat", 5), ("A.f()", 0, "Y_Flat", 3), ("A.f()", 1, "Y_Flat", 20),
                ("B.g()", 0, "X_Flat", 2), ("B.g()", 0, "X_Accm", 9)]
        log = "".join(f"{name}void;7;{n};Id_{n};{timer};{us};us\n" for name, n, timer, us in rows)
        page = self.build(self.write("log.csv", log))["index.html"]
        self.assertEqual([cells[1:] for cells in page.rows[:3]],
                         [["A.f", "Id_1", "Y_Flat"], ["B.g", "Id_0", "X_Flat"],
                          ["A.f", "Id_0", "X_Flat"]])
        self.assertIn(["Y_Flat", "37.5%"], [cells[::2] for cells in page.rows])

    def test_comparison_draws_each_run_to_scale(self):
        for side, times in [("a", [100, 200, 300]), ("b", [400, 1000])]:
            for us in times:
                self.write(f"{side}/{us}.vlog", end_line("<b>A.f()V", us))
        out = self.tool("diff", "--format=html", self.scratch / "a", self.scratch / "b").out
        self.assertNotIn("<b>A", out)
        self.assertEqual(Page(self.write("diff.html", out)).links, ["#main"])
        drawn = re.search(r"Compile time</td>.*", out)[0]
        self.assertEqual(re.findall(r'cx="(\d+).00%"[^>]*><title>(.)', drawn),
                         [("10", "A"), ("20", "A"), ("30", "A"), ("40", "B"), ("100", "B")])

    def test_hotspot_traps_are_counted_by_reason_and_by_method(self):
        traps = len(re.findall(rb"null_check", text_of(HOTSPOT[2])))
        pages = self.build(HOTSPOT[2])
        rows = pages["index.html"].rows
        self.assertIn(["trap", "null_check", f"{traps:,}", "2"], rows)
        self.assertEqual(sum(int(cells[0].replace(",", "")) for cells in rows
                             if cells[2:4] == ["trap", "null_check"]), traps)
        self.assertIn("null_check", pages["class_Nulls.html"].text)
        self.assertIn("was unexpectedly null", pages["index.html"].text)

    def test_hotspot_trees_give_reasons(self):
        pages = self.build(HOTSPOT[0])
        self.assertRegex(pages["class_java.lang.String.html"].text,
                         r"called[^\n]*: callee is too large")

    def test_single_file_keeps_the_slowest_compiles_and_their_names_stay_text(self):
        log = "".join(end_line(f"</script>.m{n}()V", n * 7919 % 12000 + 1) for n in range(12000))
        page = self.tool("profile-html", self.write("log", log), "-").out
        data = json.loads(re.search(r'application/json">(.*?)</script>', page, re.S)[1])
        durations = json.loads(data["duration_us"])
        self.assertEqual(sorted(durations), list(range(7001, 12001)))
        for us, method in zip(durations, json.loads(data["method"])):
            n = int(re.fullmatch(r"</script>.m(\d+)\(\)V", data["methods"][method][0])[1])
            self.assertEqual(us, n * 7919 % 12000 + 1)
        self.assertIn("only the 5,000 slowest", page)

    def test_fleet_gives_the_doctors_verdict_in_a_folder_and_in_one_file(self):
        logs = samples("hotspot/recorded/[hit]*-print.log.gz")[:8] + [KILLED, UNTIMED]
        fleet = json.loads(self.tool("doctor", "--format=json", "--fail-on=never", *logs).out)
        wanted = [(row["severity"], row["id"], str(row["logs"]))
                  for row in fleet["fleet"]["findings"]]
        self.assertIn("hot-method-not-inlined", [row[1] for row in wanted])
        self.tool("profile-html", *logs, self.scratch / "one.html")
        for page in [self.build(logs[-1], *logs[:-1])["index.html"],
                     Page(self.scratch / "one.html")]:
            self.assertEqual(re.findall(r"(\w+) ([\w-]+) in (\d+) of \d+ logs", page.text), wanted)

    def test_streams_of_one_file_are_a_fleet_whose_outlier_is_named(self):
        log = "".join(f"web-{n}  | " + end_line(f"A.m{k}()V", 900000 if n == 3 else 1000 + n)
                      for k in range(3) for n in range(6))
        pages = self.build(self.write("all.log", log))
        self.assertEqual([cells[0] for cells in pages["index.html"].rows
                          if "against a median" in cells[1]], ["all.log [web-3]"])
        self.assertIn("Compile time2.70 s", pages["log_all.log__web-3_.html"].text)
        self.assertEqual(pages["ranking_time.html"].rows[0][2], "6")
