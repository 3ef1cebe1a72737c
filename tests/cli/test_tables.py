"""Which rows the tools merge, keep apart or leave out."""

import json
import shlex

from lines import nmethod, print_call, print_line, trap, xml_log
from support import ToolTest, end_line


class Methods(ToolTest):
    def method(self, log):
        [method] = self.json("method", self.write("log", log), "A.f")["methods"]
        return method

    def excluded(self, log, *selection):
        return shlex.split(self.tool("method", "--exclude", self.write("log", log), *selection).out)

    def test_traps_share_a_row_only_if_all_else_is_equal(self):
        for other, counts in [({}, [3]), ({"bci": 4}, [2, 1]), ({"reason": "range_check"}, [2, 1]),
                              ({"action": "maybe_recompile"}, [2, 1]), ({"compile_id": 2}, [2, 1]),
                              ({"inlined": "B g ()V"}, [2, 1])]:
            method = self.method(xml_log(nmethod(1) + nmethod(2) + trap() + trap(**other) + trap()))
            self.assertEqual([row["count"] for row in method["setbacks"]], counts, other)

    def test_only_the_loss_of_its_latest_body_invalidates_a_method(self):
        for lost, fate in (1, "compiled"), (2, "invalidated"):
            log = (print_line(1, 1, "A::f") + print_line(2, 2, "A::f")
                   + print_line(3, lost, "A::f", message="made not entrant"))
            self.assertEqual(self.method(log)["fate"], fate, lost)

    def test_body_that_another_tier_replaces_is_not_deoptimized(self):
        for why, count in [("not used", 0), ("OSR invalidation of lower level", 0),
                           ("uncommon trap", 1), ("marked for deoptimization", 1)]:
            log = (print_line(1, 1, "A::f")
                   + print_line(2, 1, "A::f", message=f"made not entrant: {why}"))
            self.assertEqual(self.method(log)["deoptimized"], count, why)

    def test_final_level_is_of_the_body_that_ended_last(self):
        log = (" (hot) Compiling A.f()V  OrdinaryMethod j9m=10 t=1 compThreadID=0\n"
               " (cold) Compiling A.f()V  OrdinaryMethod j9m=10 t=2 compThreadID=1\n"
               "+ (cold) A.f()V @ 10-20 j9m=10 time=5us compThreadID=1\n"
               "+ (hot) A.f()V @ 30-40 j9m=10 time=9000us compThreadID=0\n")
        self.assertEqual(self.method(log)["final_level"], "hot")

    def test_second_load_is_no_recompile_of_the_first(self):
        log = self.write("log", "+ (AOT load) A.f()V @ 10-20 j9m=10 time=5us\n" * 2
                         + "+ (AOT load) A.g()V @ 30-40 j9m=20 time=5us\n"
                         + "+ (warm) A.g()V @ 50-60 j9m=20 time=5us\n")
        self.assertEqual([row["method"] for row in self.json("method", "--aot-recompiled",
                                                             log)["methods"]], ["A.g()V"])

    def test_overloads_share_one_exclude_option(self):
        log = xml_log(nmethod(1, "A f ()V") + nmethod(2, "A f (I)V") + nmethod(3, "A g ()V"))
        self.assertEqual(self.excluded(log, "--regex", "A"),
                         ["-XX:CompileCommand=exclude,A::f", "-XX:CompileCommand=exclude,A::g"])

    def test_lambda_is_excluded_without_its_number(self):
        log = print_line(1, 1, "A$$Lambda$7/0x0000000800c01000::run")
        self.assertEqual(self.excluded(log, "run"), ["-XX:CompileCommand=exclude,A$$Lambda*::run"])

    def test_name_in_two_class_loaders_is_excluded_once(self):
        log = "+ (warm) A.f()V @ 10-20 j9m=10\n+ (warm) A.f()V @ 30-40 j9m=20\n"
        self.assertEqual(self.excluded(log, "A.f"), ["-Xjit:exclude={A.f()V}"])

    def test_empty_list_excludes_nothing(self):
        self.assertEqual(self.excluded(end_line("A.f()V"), "--interpreted"), [])


class Inlining(ToolTest):
    def test_reason_of_no_known_compiler_is_counted(self):
        log = self.write("log", print_call(1, "A::g", "a new reason") * 2
                         + print_call(1, "A::h", "too big"))
        self.assertEqual({row["reason"]: row["count"]
                          for row in self.json("inline", "--reasons", log)["reasons"]},
                         {"a new reason": 2, "too big": 1})

    def test_counts_are_unknown_in_a_log_without_inlining(self):
        log = self.write("log", print_line(1, 1, "A::f"))
        counts = self.json("inline", log, status=1)["inlining"]
        self.assertEqual((counts["inlined"], counts["called"]), (None, None))


class Groups(ToolTest):
    def test_compiles_without_a_thread_are_a_group_of_their_own(self):
        log = self.write("log", end_line("A.f()V", 7) + "+ (warm) A.g()V @ 30-40 time=3us\n")
        groups = self.json("comptime", "--by=thread", log)["groups"]
        self.assertEqual([(group["name"], group["total_us"]) for group in groups],
                         [("0", 7), ("(unknown)", 3)])

    def test_global_dump_with_values_on_its_root_is_complete(self):
        for rows, status in ("Global;Nodes;1;\n", 0), ("", 2):
            dump = self.write("dump", rows + "Global.Compiling;Nodes;2;\n")
            self.tool("metrics", "--summary=complete", dump, status=status)


class Exports(ToolTest):
    def test_perf_map_has_a_symbol_for_each_range_that_holds_code(self):
        log = self.write("log", "+ (warm) A.f()V @ 100-120/800-808 time=5us\n"
                                "+ (warm) A.g()V @ 200-200 time=5us\n")
        self.assertEqual(self.tool("export", "--format=perf-map", log).out.splitlines(),
                         ["100 20 A.f()V [warm]", "800 8 A.f()V [warm] (cold part)"])

    def test_trace_keeps_a_compile_without_a_thread_off_the_threads_tracks(self):
        log = self.write("log", end_line("A.f()V") + "+ (warm) A.g()V @ 30-40 time=3us\n"
                         + end_line("A.h()V"))
        trace = json.loads(self.tool("export", "--format=trace", log).out)
        f, g, h = [event["tid"] for event in trace["traceEvents"] if event["ph"] == "X"]
        self.assertEqual((f == h, f == g), (True, False))
