"""Logs that lack lines, as grep or a kill leaves them, and questions that a log cannot answer."""

from lines import inline_block, nmethod, print_call, print_line, task, xml_log
from support import WONKA, ToolTest, end_line

ROOT = ("<type id='1' name='void'/>\n<klass id='2' name='A'/>\n"
        "<method id='3' holder='2' name='f' return='1' bytes='9'/>\n")


class EventTest(ToolTest):
    def read(self, log, kinds, *fields):
        return [tuple(event.get(field) for field in fields)
                for event in self.events(f"--kind={kinds}", self.write("log", log))]


class HotSpot(EventTest):
    def test_dropped_request_is_no_failure(self):
        for reason, failures in [("stale task", []), ("compilation is disabled", []),
                                 ("out of nodes", [("out of nodes",)])]:
            log = xml_log(nmethod(1, "A g ()V"),
                          task(2, f"<failure reason='{reason}'/>\n", success=0))
            with self.subTest(reason):
                self.assertEqual(self.read(log, "compile_failure", "failure"), failures)

    def test_task_that_failed_without_a_reason_is_a_failure(self):
        self.assertEqual(self.total(self.write("log", xml_log("", task(1, success=0))))["failed"],
                         1)

    def test_code_that_was_never_installed_has_no_inlining(self):
        inside = (ROOT + "<parse method='3'>\n<bc bci='4'/>\n<call method='3'/>\n"
                  "<inline_fail reason='too big'/>\n</parse>\n")
        log = xml_log(nmethod(1), task(1, inside) + task(2, inside))
        self.assertEqual(self.read(log, "called", "compile_id"), [(1,)])

    def test_callee_keeps_its_name_without_the_definitions_of_its_class_and_types(self):
        inside = (ROOT + "<method id='4' holder='70' name='g' return='1' arguments='71 2'/>\n"
                  "<parse method='3'>\n<bc bci='4'/>\n<call method='4'/>\n"
                  "<inline_fail reason='too big'/>\n</parse>\n")
        self.assertEqual(self.read(xml_log(nmethod(1), task(1, inside)), "called", "method", "bci"),
                         [("?::g(?LA;)V", 4)])

    def test_call_is_kept_without_the_definition_of_its_callee(self):
        inside = (ROOT + "<parse method='3'>\n<bc bci='4'/>\n<call method='70'/>\n"
                  "<inline_fail reason='too big'/>\n</parse>\n")
        self.assertEqual(self.read(xml_log(nmethod(1), task(1, inside)), "called",
                                   "bci", "reason", "bytecode_bytes"), [(4, "too big", None)])

    def test_call_in_a_parse_that_no_verdict_announced_has_no_depth(self):
        inside = (ROOT + "<method id='4' holder='2' name='g' return='1'/>\n"
                  "<method id='5' holder='2' name='h' return='1'/>\n"
                  "<parse method='3'>\n<bc bci='4'/>\n<call method='5'/>\n"
                  "<inline_fail reason='too big'/>\n"
                  "<parse method='4'>\n<bc bci='7'/>\n<call method='5'/>\n"
                  "<inline_fail reason='too big'/>\n</parse>\n</parse>\n")
        self.assertEqual(
            self.read(xml_log(nmethod(1), task(1, inside)), "called", "method", "bci", "depth"),
            [("A::h()V", 4, 1), ("A::h()V", 7, None)])

    def test_inlining_line_whose_caller_is_missing_has_no_depth(self):
        # The thread's id in -Xlog is what ties these lines to their compile.
        log = "".join(f"[0.001s][7][11][debug][jit] {line}" for line in [
            "   1       3       A::f (9 bytes)\n", print_call(1, "A::g", "inline"),
            print_call(3, "A::h", "inline"), print_call(2, "A::i", "inline")])
        self.assertEqual(self.read(log, "inlined", "method", "depth"),
                         [("A::g", 1), ("A::h", None), ("A::i", 2)])

    def test_new_run_shows_as_an_earlier_time_with_a_much_lower_id(self):
        for ms, compile_id, run in (20, 3, 2), (20, 99, 1), (9000, 3, 1):
            log = print_line(9000, 100, "A::f") + print_line(ms, compile_id, "A::g")
            self.assertEqual(self.read(log, "compile_end", "run"), [(1,), (run,)], (ms, compile_id))

    def test_invalidation_counts_without_the_line_of_its_compile(self):
        log = print_line(5, 9, "A::g") + print_line(6, 2, "A::f", message="made not entrant")
        self.assertEqual(self.read(log, "invalidated", "method", "compile_id"), [("A::f", 2)])


class OpenJ9(EventTest):
    def test_end_pairs_with_its_threads_latest_start_if_an_end_is_missing(self):
        for thread in 0, 1:
            log = "".join(f" (warm) Compiling A.f()V  OrdinaryMethod j9m=10 t={ms} "
                          f"compThreadID={thread}\n" for ms in [10, 50])
            log += f"+ (warm) A.f()V @ 10-20 j9m=10 time=7us compThreadID={thread}\n"
            self.assertEqual(self.read(log, "compile_end", "start_line", "time_us"), [(2, 50007)])

    def test_console_lines_are_found_after_a_prefix(self):
        log = end_line("A.f()V") + "".join(f"app | {line}\n" for line in [
            "JVMJITM004W AOT code in shared class cache cannot execute. Ignoring AOT code.",
            "JVMDUMP053I JIT dump is recompiling A.g()V"])
        self.assertEqual(self.read(log, "message,crash", "kind", "line"),
                         [("message", 2), ("crash", 3)])

    def test_site_whose_parent_is_missing_has_no_depth(self):
        log = ("#INL: 3 methods inlined into a A.f()V @ 10\n"
               "#INL: #0: a #-1 inlined a@1 -> b bcsz=9 A.g()V\n"
               "#INL: #2: a #1 inlined c@1 -> d bcsz=9 A.i()V\n")
        self.assertEqual(self.read(log, "inlined", "method", "depth"),
                         [("A.g()V", 1), ("A.i()V", None)])

    def test_call_has_no_root_if_its_block_has_no_first_line(self):
        log = ("#INL: 0 methods inlined into a A.f()V @ 10\n"
               "#INL: a called a@1 -> b bcsz=9 A.g()V\n"
               "#INL: c called c@1 -> b bcsz=9 A.g()V\n")
        self.assertEqual(self.read(log, "called", "root"), [("A.f()V",), (None,)])

    def test_callee_that_the_end_of_the_file_cuts_is_damaged(self):
        log = "#INL: 0 methods inlined into a A.f()V @ 10\n#INL: a called a@1 -> b bcsz=9 A.g(I"
        self.assertEqual(self.read(log, "called,damaged", "kind", "line"), [("damaged", 2)])


class Graal(EventTest):
    def rows(self, *lines):
        log = "\n".join(["<DebugValues>", *lines, "</DebugValues>\n"])
        return self.read(log, "metric,damaged", "kind", "line", "value")

    def test_row_whose_scope_is_missing_is_damaged(self):
        self.assertEqual(
            self.rows("|-> Global", "    |-> Nodes=1", "|-> Nodes=2", "|-> Nodes=3"),
            [("metric", 3, 1), ("damaged", 4, None), ("damaged", 5, None)])

    def test_scope_whose_rows_are_missing_is_no_metric(self):
        self.assertEqual(self.rows("|-> Global", "    |-> Compiling", "    |-> Nodes=1"),
                         [("damaged", 3, None), ("metric", 4, 1)])

    def test_programs_own_assignment_is_no_metric(self):
        self.assertEqual(self.rows("Port=80", "|-> Global", "    |-> Nodes=1"), [("metric", 4, 1)])

    def test_warning_of_the_thread_filter_is_a_message(self):
        log = ("<DebugValues>\nWarning: DebugValueThreadFilter=x eliminated all maps so nothing "
               "will be printed\n</DebugValues>\n")
        self.assertEqual(self.read(log, "message,unrecognized", "kind", "line"), [("message", 2)])


class Unanswerable(ToolTest):
    def test_openj9_has_no_reasons_for_its_calls(self):
        log = self.write("log", inline_block("A.f()V", ("called", 1, "A.g()V")))
        self.tool("inline", log)
        self.tool("inline", "--reasons", log, status=1)

    def test_method_that_was_only_called_has_no_tree(self):
        log = self.write("log", inline_block("A.f()V", ("called", 1, "A.g()V")))
        self.tool("inline", "--tree", log, "A.f")
        self.tool("inline", "--tree", log, "A.g", status=1)

    def test_no_tree_is_guessed_from_inlining_lines_without_a_thread(self):
        log = print_line(1, 1, "A::f") + print_line(1, 2, "A::g") + print_call(1, "A::h", "too big")
        self.assertEqual(
            self.json("inline", "--tree", self.write("log", log), "A::g", status=1)["bodies"], [])

    def test_empty_list_names_a_jvm_option_only_if_the_log_lacks_the_lines_for_it(self):
        start = " (warm) Compiling A.f()V  OrdinaryMethod j9m=10 t=5 compThreadID=0\n"
        for option, log, lacks_lines in [
            ("--in-flight", end_line("A.f()V"), True),
            ("--in-flight", start + end_line("A.f()V"), False),
            ("--recompiled", "#INFO:  StartTime: Jan 05 09:30:00 2026\n", True),
            ("--recompiled", end_line("A.f()V"), False),
        ]:
            done = self.tool("method", option, self.write("log", log))
            self.assertEqual("-Xjit:verbose=" in done.err, lacks_lines, (option, log))

    def test_perf_map_needs_addresses(self):
        self.tool("export", "--format=perf-map", self.write("log", print_line(1, 1, "A::f")),
                  status=2)

    def test_time_range_needs_a_clock(self):
        for bound in "--from=1s", "--to=1s":
            self.tool("export", bound, self.write("log", end_line("A.f()V")), status=2)

    def test_profile_has_no_phases(self):
        self.tool("export", "--phase=steady", WONKA, status=2)

    def test_filter_that_matches_no_metric_exits_1(self):
        dump = self.write("dump", "Nodes;1;\nEdges;2;\n")
        self.tool("metrics", "--metric=Nodes", dump)
        self.tool("metrics", "--metric=Loops", dump, status=1)
