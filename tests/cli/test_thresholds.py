"""The numbers in docs/doctor.md, each tried on both sides."""

import re

from lines import failure_line, nmethod, print_call, print_line, task, trap, xml_log
from support import ToolTest, end_line


class DoctorTest(ToolTest):
    def finding(self, rule, log, *options):
        document = self.json("doctor", "--fail-on=never", *options, self.write("log", log))
        return next((found for found in document["findings"] if found["id"] == rule), {})

    def severity(self, rule, log, *options):
        return self.finding(rule, log, *options).get("severity")


class Windows(DoctorTest):
    def test_rate_of_failures_is_of_the_whole_log(self):
        # The window holds the five failures alone. They are 1% of 500 attempts.
        for rule, reason in [("scratch-limit", "HeapLimitExceeded"),
                             ("compiler-error", "ILGenFailure")]:
            for successes, severity in (495, "warning"), (496, "info"):
                log = ("".join(failure_line(f"A.f{n}()V", reason) for n in range(5))
                       + "".join(end_line(f"B.f{n}()V") for n in range(successes)))
                with self.subTest(rule=rule, successes=successes):
                    self.assertEqual(self.severity(rule, log, "--lines=1:5"), severity)

    def test_method_is_not_left_interpreted_by_interruptions_before_the_window(self):
        log = (failure_line("A.f()V", "Interrupted") + end_line("A.g()V")
               + "#FAILURE:  Method A.f()V will continue as interpreted\n")
        self.assertIsNone(self.severity("left-interpreted", log, "--lines=2:"))


class HotSpot(DoctorTest):
    def test_backlog_is_100_waits_of_200_ms_that_are_40_percent_of_all(self):
        def log(waiting, others, wait_s):
            ids = range(1, waiting + others + 1)
            return xml_log(
                "".join(f"<task_queued compile_id='{n}' method='A f{n} ()V' "
                        f"stamp='{1 - wait_s * (n <= waiting):.3f}'/>\n" for n in ids)
                + "".join(nmethod(n, f"A f{n} ()V", 1) for n in ids),
                "".join(task(n, method=f"A f{n} ()V", stamp=1) for n in ids))

        for *case, severity in [(100, 150, 0.2, "warning"), (100, 151, 0.2, None),
                                (99, 0, 0.2, None), (100, 0, 0.199, None)]:
            with self.subTest(case):
                self.assertEqual(self.severity("queue-backlog", log(*case)), severity)

    def test_storm_is_20_traps_within_a_second_that_keep_the_body(self):
        for count, last_s, action, severity in [
            (20, 2, "none", "warning"), (19, 2, "none", None), (20, 2.001, "none", None),
            (20, 2, "reinterpret", None),
        ]:
            traps = trap(action=action, stamp=1) * (count - 1) + trap(action=action, stamp=last_s)
            with self.subTest(count=count, last_s=last_s, action=action):
                self.assertEqual(self.severity("deopt-storm", xml_log(nmethod(1) + traps)),
                                 severity)

    def test_storm_is_1000_traps_at_any_pace(self):
        for count, severity in (999, None), (1000, "warning"):
            log = xml_log(nmethod(1) + "".join(trap(stamp=1 + n / 10) for n in range(count)))
            self.assertEqual(self.severity("deopt-storm", log), severity, count)

    def test_storm_is_optimized_code_thrown_away_15_times(self):
        for count, tier, severity in (14, 4, None), (15, 4, "warning"), (15, 3, None):
            log = "".join(print_line(n, n, "A::f", tier, message) for n in range(1, count + 1)
                          for message in ["", "made not entrant"])
            self.assertEqual(self.severity("deopt-storm", log), severity, (count, tier))

    def test_hot_callee_is_a_warning_up_to_half_the_limit_and_huge_past_8000_bytes(self):
        for size, rule, severity in [(162, "hot-method-not-inlined", "warning"),
                                     (163, "hot-method-not-inlined", "info"),
                                     (8000, "not-compilable", None),
                                     (8001, "not-compilable", "warning")]:
            log = print_line(1, 1, "A::f") + print_call(1, "A::g", "hot method too big", size)
            self.assertEqual(self.severity(rule, log), severity, size)

    def test_hot_callee_counts_if_it_is_the_programs_own_and_30_methods_at_most_are_hot(self):
        for callee, hot_methods, severity in [("demo.B::g", 30, "info"), ("demo.B::g", 31, None),
                                              ("java.util.B::g", 1, None),
                                              ("demo.B::<init>", 1, None)]:
            log = ("".join(print_line(n, n, f"A::f{n}") for n in range(1, hot_methods + 1))
                   + print_call(1, callee, "hot method too big", 400))
            self.assertEqual(self.severity("hot-method-not-inlined", log), severity, callee)

    def test_stopping_at_tier_1_is_a_warning_from_a_minute(self):
        for seconds, severity in (59.9, "info"), (60, "warning"):
            log = xml_log(nmethod(1, stamp=seconds), options="-XX:TieredStopAtLevel=1")
            self.assertEqual(self.severity("jit-restricted", log), severity)

    def test_200_compiles_of_tier_1_alone_show_the_option(self):
        for count, severity in (199, None), (200, "info"):
            log = "".join(print_line(n, n, f"A::f{n}", 1) for n in range(1, count + 1))
            self.assertEqual(self.severity("jit-restricted", log), severity)

    def test_a_compile_hangs_if_dumps_10_s_apart_have_it(self):
        def dump(elapsed_s):
            return (f'"C2 CompilerThread0" #6 daemon cpu=9.5ms elapsed={elapsed_s}s nid=0x1 runs\n'
                    "   Compiling: 1204       4       demo.A::f (24 bytes)\n")

        for later_s, severity in (14.99, None), (15.0, "warning"):
            self.assertEqual(self.severity("jit-stalled", dump(5.0) + dump(later_s)), severity)

    def test_a_dumped_queue_is_a_backlog_from_1000(self):
        for count, severity in (999, None), (1000, "warning"):
            log = "C2 compile queue:\n" + "".join(
                f"{n + 1:4}       4       A::f{n} (9 bytes)\n" for n in range(count))
            self.assertEqual(self.severity("queue-backlog", log), severity)

    def test_advised_code_cache_is_twice_the_size_in_any_unit_and_at_most_2047m(self):
        for size, advised in [("1g", "2047m"), ("1G", "2047m"), ("300m", "600m"),
                              (f"{300 * 1024}k", "600m"), (300 * 1024 * 1024, "600m")]:
            log = xml_log(nmethod(1) + "<code_cache_full free_code_cache='9' stamp='1.000'/>\n",
                          options=f"-XX:ReservedCodeCacheSize={size}")
            advice = self.finding("code-cache-full", log)["advice"]
            with self.subTest(size):
                self.assertIn(advised, re.findall(r"-XX:ReservedCodeCacheSize=(\w+)", advice))


class Outages(DoctorTest):
    def test_each_outage_is_listed_and_the_last_may_have_no_end(self):
        log = ("#JITServer: t=10 Lost connection to the server (serverUID=1)\n"
               "#JITServer: t=20 Connected to a server (serverUID=1)\n"
               "#JITServer: t=30 Lost connection to the server (serverUID=1)\n")
        self.assertEqual(self.finding("jitserver-lost", log)["outages"],
                         [{"line": 1, "from_us": 10000, "to_us": 20000},
                          {"line": 3, "from_us": 30000, "to_us": None}])


class Outliers(ToolTest):
    def outliers(self, logs):
        paths = [self.write(str(n), log) for n, log in enumerate(logs)]
        fleet = self.json("doctor", "--fail-on=never", *paths)["fleet"]
        return [(row["metric"], row["value"], row["median"]) for row in fleet["outliers"]]

    def by_time(self, *times_ms):
        rows = self.outliers(end_line("A.f()V", 1000 * ms) for ms in times_ms)
        return [value / 1000 for metric, value, _ in rows if metric == "total_us"]

    def test_five_logs_are_needed(self):
        self.assertEqual(self.by_time(200, 200, 200, 900), [])
        self.assertEqual(self.by_time(200, 200, 200, 200, 900), [900])

    def test_time_is_twice_the_median_or_half_of_it(self):
        self.assertEqual(self.by_time(150, 151, 300, 300, 300, 300, 300, 599, 600), [600, 150])

    def test_time_is_100_ms_from_the_median(self):
        self.assertEqual(self.by_time(10, 10, 10, 109, 110), [110])

    def test_time_is_five_deviations_from_the_median(self):
        # The median is 200 and the median distance 100, so the bound is 200 + 5 * 1.48 * 100.
        self.assertEqual(self.by_time(100, 100, 200, 200, 300, 935, 945, 200, 100), [945])

    def test_many_failures_stand_out_from_ten_more_and_few_never_do(self):
        def logs(*counts):
            return [end_line("A.f()V") + failure_line("A.g()V", "Interrupted") * n for n in counts]

        self.assertEqual(self.outliers(logs(1, 1, 1, 10, 11)), [("failed", 11, 1)])
        self.assertEqual(self.outliers(logs(30, 30, 30, 30, 1)), [])

    def test_queue_stands_out_from_50_more(self):
        logs = [f"+ (warm) A.f()V @ 10-20 Q_SZ={size} time=5us\n" for size in [2, 2, 2, 51, 52]]
        self.assertEqual(self.outliers(logs), [("max_queue", 52, 2)])
