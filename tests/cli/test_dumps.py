"""vlog-doctor on what a JVM prints unasked or on request, and on its options."""

from lines import failure_line, nmethod, print_line, task, xml_log
from support import DATA, ToolTest, end_line, text_of

DUMPS = DATA / "hotspot/dumps"
REPORTED = DATA / "hotspot/reported"
PROVOKED = DATA / "openj9/provoked"
HEADER = "# A fatal error has been detected by the Java Runtime Environment:\n"


def crash(frame, more=""):
    return f"{HEADER}# Problematic frame:\n# {frame}\n{more}"


def crashed_task(method, compiler="C2", tier=4):
    return (
        f"{HEADER}Current CompileTask:\n{compiler}:  20 30       {tier}       {method} (9 bytes)\n"
    )


def openj9_options(options):
    return f"#INFO:  JIT \n#INFO:  options specified:\n#INFO:       {options}\n"


class DoctorTest(ToolTest):
    def verdict(self, log):
        path = self.write("log", log) if isinstance(log, (str, bytes)) else log
        return self.json("doctor", "--fail-on=never", path)

    def findings(self, log):
        return {found["id"]: found for found in self.verdict(log)["findings"]}

    def severities(self, log):
        return {name: found["severity"] for name, found in self.findings(log).items()}


class Crashes(DoctorTest):
    def test_the_top_frame_tells_whose_crash_it_is(self):
        for frame, rule, words, options in [
            (
                "V  [libjvm.so+0x1]  PhaseCCP::analyze()+0x2",
                "jit-crash",
                "compiler C2 crashed",
                ["-XX:TieredStopAtLevel=1"],
            ),
            (
                "V  [libjvm.so+0x1]  IfNode::Ideal(PhaseGVN*, bool)+0x2",
                "jit-crash",
                "C2 crashed",
                ["-XX:TieredStopAtLevel=1"],
            ),
            (
                "V  [libjvm.so+0x1]  LinearScan::do_linear_scan()+0x2",
                "jit-crash",
                "C1 crashed",
                ["-XX:-TieredCompilation"],
            ),
            (
                "J 31 c1 demo.A.f()V (9 bytes) @ 0x10 [0x8+0x8]",
                "jit-crash",
                "C1 had made for demo.A",
                ["-XX:CompileCommand=exclude,demo.A::f"],
            ),
            (
                "J 31  demo.A.nativeCall()V (0 bytes) @ 0x10 [0x8+0x8]",
                "no-compile-lines",
                "in native code",
                [],
            ),
            ("C  [libgl.so+0x10]  draw+0x2", "no-compile-lines", "native code ([libgl.so", []),
            ("C  [libzip.so+0x10]  newEntry+0x2", "no-compile-lines", "jar or zip", []),
            (
                "V  [libjvm.so+0x1]  G1ParScanThreadState::trim_queue()+0x2",
                "no-compile-lines",
                "garbage collector",
                [],
            ),
            ("V  [libjvm.so+0x1]  BufferNode::allocate()+0x2", "no-compile-lines", "own code", []),
            ("j  demo.A.f()V+12", "no-compile-lines", "not compiled", []),
        ]:
            # Compiled code further down the stack is a bystander.
            below = "J 7 c2 demo.B.g()V (9 bytes) @ 0x10 [0x8+0x8]\n"
            with self.subTest(frame):
                [found] = self.verdict(crash(frame, below))["findings"]
                self.assertEqual((found["id"], found["options"]), (rule, options))
                self.assertIn(words, found["message"])

    def test_a_paste_may_begin_at_any_section(self):
        for log in (
            crashed_task("A::f").removeprefix(HEADER),
            "Problematic frame:\nJ 31 c2 A.f()V (9 bytes) @ 0x10 [0x8+0x8]\n",
        ):
            self.assertEqual(
                self.findings(log)["jit-crash"]["options"], ["-XX:CompileCommand=exclude,A::f"]
            )

    def test_lack_of_memory_blames_a_method_only_for_a_huge_request(self):
        log = text_of(REPORTED / "201-hs-err-jdk8-host-exhausted-in-c2.log")
        for size, methods in [(2**26 - 1, []), (2**26, ["demo.boot.PluginLoader::findPlugin"])]:
            [found] = self.verdict(log.replace(b"311472", b"%d" % size))["findings"]
            self.assertEqual(
                (found["id"], found["severity"], found["methods"]), ("low-memory", "error", methods)
            )

    def test_the_last_resort_turns_off_the_compiler_that_crashed(self):
        advice = self.findings(crashed_task("A::f", "C1", 3))["jit-crash"]["advice"]
        self.assertIn("-XX:-TieredCompilation turns C1 off", advice)
        log = crashed_task("A::f") + "jvm_args: -XX:-TieredCompilation\n"
        self.assertIn(
            "-XX:+TieredCompilation -XX:TieredStopAtLevel=1 turns C2 off",
            self.findings(log)["jit-crash"]["advice"],
        )

    def test_an_exclusion_has_the_exact_name_or_says_that_it_is_wider(self):
        for method, pattern, is_wider in [
            (r"com.shop.\u00dcbersicht::\u00f6ffne", "com.shop.Übersicht::öffne", False),
            ("demo.A::get-IoAF18A", "demo.A::get-IoAF18A", False),
            ("demo.A$$Lambda/0x0001::run", "demo.A$$Lambda*::run", False),
            ("demo.A::f,g", "demo.A::f*", True),
        ]:
            found = self.findings(crashed_task(method))["jit-crash"]
            self.assertEqual(found["options"], ["-XX:CompileCommand=exclude," + pattern])
            self.assertEqual("other methods may match" in found["advice"], is_wider)
        self.assertEqual(
            self.findings(crashed_task("%::%"))["jit-crash"]["options"], ["-XX:TieredStopAtLevel=1"]
        )

    def test_a_log_that_ends_in_a_blocking_compile(self):
        self.assertEqual(
            self.severities(DUMPS / "crashed-in-c2.xml.gz"), {"ended-mid-compile": "warning"}
        )

    def test_openj9_says_compiler_or_compiled_code_in_every_file(self):
        for name, words in [
            ("crash-compiler.vlog", "crashed while compiling Escape.sum"),
            ("crash-compiler.javacore.txt", "crashed while compiling Escape.sum"),
            ("crash-assert.vlog", "crashed while compiling demo/Shop.price"),
            ("crash-compiled-code.vlog", "had made for demo/Shop.tax"),
            ("crash-compiled-code.javacore.txt", "had made for demo/Shop.tax"),
        ]:
            self.assertIn(words, self.findings(PROVOKED / f"{name}.gz")["jit-crash"]["message"])

    def test_a_jit_dump_after_the_collectors_assertion_is_no_jit_crash(self):
        log = (
            "10:02:03.456 0x1f00 j9mm.107 * ** ASSERTION FAILED ** at gc/Scavenger.cpp:9: ((no))\n"
            "#JITDUMP:  JIT dump initiated. Crashed vmThread=0000000000001F00\n"
        )
        [found] = self.verdict(log)["findings"]
        self.assertEqual(found["id"], "no-compile-lines")
        self.assertIn("garbage collector", found["message"])


class States(DoctorTest):
    def test_each_has_its_trouble_and_no_other(self):
        full = {"code-cache-full": "error"}
        for path, expected in [
            (DUMPS / "cache-full-17.codecache.txt", full),
            (DUMPS / "cache-full-25.codecache.txt", full),
            (DUMPS / "cache-full-8.flags.txt.gz", full),
            (DUMPS / "healthy-17.codecache.txt", {}),
            (DUMPS / "healthy-25.codecache.txt", {}),
            (DUMPS / "healthy-25.info.txt", {}),
            (DUMPS / "healthy-17.queue.txt", {"ended-mid-compile": "info"}),
            (PROVOKED / "healthy.javacore.txt.gz", {}),
            (PROVOKED / "code-cache-full.javacore.txt.gz", full | {"jit-restricted": "warning"}),
            (PROVOKED / "shared-cache-full.javacore.txt.gz", {"shared-cache-full": "warning"}),
        ]:
            with self.subTest(path.name):
                self.assertEqual(self.severities(path), expected)
                self.assertIsNone(self.total(path)["compiled"])

    def test_a_full_shared_cache_shows_in_the_log_and_on_the_console(self):
        for name in "shared-cache-full.vlog.gz", "shared-cache-full.console.gz":
            self.assertEqual(self.severities(PROVOKED / name), {"shared-cache-full": "warning"})

    def test_no_findings_comes_with_what_was_not_checked(self):
        path = DUMPS / "healthy-17.codecache.txt"
        text = " ".join(self.tool("doctor", path).out.split())
        self.assertRegex(
            text, r" of 240 MiB in use .* No findings\. Not checked: .*LogCompilation"
        )
        unchecked = {rule["id"] for rule in self.verdict(path)["not_checked"]}
        self.assertLessEqual({"deopt-storm", "jit-restricted"}, unchecked)
        self.assertNotIn("code-cache-full", unchecked)
        self.assertEqual(
            self.verdict(DATA / "hotspot/recorded/triple-25.xml.gz")["not_checked"], []
        )

    def test_a_dump_is_no_run_for_a_diff(self):
        for name in "a/1", "b/1":
            self.write(name, end_line("A.f()V"))
        self.write("b/2", text_of(PROVOKED / "code-cache-full.javacore.txt.gz"))
        diff = self.json("diff", self.scratch / "a", self.scratch / "b")
        self.assertEqual(diff["runs"], {"a": 1, "b": 1})
        self.assertEqual(diff["new_findings"][0]["id"], "code-cache-full")

    def test_a_javacore_gives_the_options_that_count_and_no_others(self):
        def javacore(*arguments):
            return "1XHEXCPMODULE  Compiling method: A.f()V\n" + "".join(
                f"2CIUSERARG               {argument}\n" for argument in arguments
            )

        for arguments, own in [
            (["-Xjit:count=1", "-Xjit:count=2"], "count=2"),
            (["-XX:+MergeCompilerOptions", "-Xjit:count=1", "-Xjit:bcount=2"], "count=1,bcount=2"),
            (["-Xjit:count=1", "-Xjit:bcount=2", "-XX:+MergeCompilerOptions"], "count=1,bcount=2"),
        ]:
            log = self.write("core", javacore("-Dpassword=hunter (warm) #INFO: x", *arguments))
            self.assertEqual(
                self.findings(log)["jit-crash"]["options"], [f"-Xjit:{own},exclude={{A.f()V}}"]
            )
            self.assertNotIn("hunter", self.tool("export", log).out)


class Options(DoctorTest):
    def test_the_last_word_on_a_restriction_counts(self):
        for options, named in [
            ("-Xint", "-Xint"),
            ("-Xint -Xmixed", None),
            ("-XX:-UseCompiler", "-XX:-UseCompiler"),
            ("-XX:TieredStopAtLevel=3", "-XX:TieredStopAtLevel=3"),
            ("-XX:TieredStopAtLevel=3 -XX:TieredStopAtLevel=4", None),
            ("-XX:TieredStopAtLevel=3 -XX:-TieredCompilation", None),
            ("-XX:CompileOnly=A::f", "-XX:CompileOnly=A::f"),
            ("-XX:-Inline", "-XX:-Inline"),
            ("-XX:-InlineNatives -XX:CompileCommand=exclude,Cold::f", None),
        ]:
            found = self.findings(xml_log(nmethod(1), task(1), options)).get("jit-restricted")
            self.assertEqual(found and found["message"].split()[0], named, options)

    def test_each_run_is_judged_by_its_own_options(self):
        full = "#PERF:  t=5 <WARNING: JIT CACHES FULL>\n"
        start = "#INFO:  Version Information:\n"
        log = (
            start
            + openj9_options("codetotal=1048576")
            + end_line("A.f()V")
            + full
            + start
            + openj9_options("count=1")
            + end_line("A.f()V")
        )
        self.assertEqual(
            self.findings(log)["code-cache-full"]["options"], ["-Xjit:codetotal=2097152"]
        )

    def test_the_gate_fails_a_change_that_loses_the_top_tier(self):
        def run(name, tier, count):
            return self.write(
                name, "".join(print_line(n, n, f"A::f{n}", tier) for n in range(1, count + 1))
            )

        for top_tier, status in (10, 1), (9, 0):
            self.tool(
                "diff", "--fail-on=error", run("a", 4, top_tier), run("b", 1, 10), status=status
            )

    def test_openj9s_advice_fits_the_run(self):
        own = "-Xjit:verbose={compilePerformance},vlog=app.vlog,"
        own += "exclude={java/*|jdk/*|sun/*|com/*|openj9/*}"
        for name, rule, options in [
            ("expired-silent.vlog.gz", "compilation-disabled", [own]),
            (
                "too-complex.vlog.gz",
                "slow-compile",
                [own + r",count=100,{Huge.big(I\[I)I}(optLevel=noOpt)"],
            ),
            (
                "codetotal-wins.vlog",
                "code-cache-full",
                [own + ",count=5,optLevel=noOpt,code=128,codetotal=524288"],
            ),
            ("tr-options.vlog.gz", "no-compile-lines", []),
            (
                "crash-assert.console.gz",
                "jit-crash",
                [
                    "-XX:+MergeCompilerOptions",
                    r"-Xjit:exclude={demo/Shop.price(\[ILjava/lang/String;)I}",
                ],
            ),
        ]:
            self.assertEqual(self.findings(PROVOKED / name)[rule]["options"], options, name)

    def test_tr_options_are_options_too(self):
        log = openj9_options("count=1") + ",optLevel=noOpt#INFO:  \n" + end_line("A.f()V")
        self.assertIn("optLevel=noOpt", self.findings(log)["jit-restricted"]["message"])

    def test_tr_options_alone_are_options_only_in_the_header(self):
        alone = "optLevel=noOpt#INFO:  \n" + end_line("A.f()V")
        header = "#INFO:  JIT \n#INFO:  options specified:\n#INFO:       \n"
        self.assertIn("jit-restricted", self.findings(header + alone))
        self.assertNotIn("noOpt", self.tool("export", self.write("log", alone)).out)

    def test_a_restriction_that_is_the_only_setting_is_cancelled(self):
        log = openj9_options("optLevel=cold") + end_line("A.f()V")
        self.assertEqual(self.findings(log)["jit-restricted"]["options"], ["-Xjit:exclude={none}"])

    def test_a_wait_for_the_compiler_gets_the_servers_option_only_with_a_server(self):
        for own, flags, options in [
            ("count=0,disableInlining", "sync", ["-Xjit:disableInlining"]),
            ("disableInlining", "sync", []),
            ("disableInlining", "sync remote", ["-XX:+JITServerLocalSyncCompiles"]),
        ]:
            line = end_line("A.f()V", 500000).replace("time=", flags + " time=")
            self.assertEqual(self.findings(openj9_options(own) + line)["sync-stall"]["options"],
                             options)

    def test_a_method_that_an_option_bars_is_put_down_to_it(self):
        bar = "<make_not_compilable level='4' reason='failed' method='A f ()V' stamp='1.0'/>\n"
        for method, is_own in ("A::f", True), ("A::g", False):
            option = f"-XX:CompileCommand=option,{method},intx,MaxNodeLimit,1"
            finding = self.findings(xml_log(bar, options=option))["not-compilable"]
            self.assertEqual(option in finding["message"], is_own)

    def test_a_small_cache_is_low_with_a_quarter_free(self):
        for size, used, is_low in (4096, 3200, True), (4096, 3000, False), (65536, 51200, False):
            dump = (f"CodeCache: size={size}Kb used={used}Kb max_used={used}Kb "
                    f"free={size - used}Kb\n total_blobs=9 nmethods=5 adapters=2\n"
                    " compilation: enabled\n")
            self.assertEqual("code-cache-full" in self.findings(dump), is_low, dump)

    def test_a_cache_at_the_maximum_gets_no_option(self):
        log = xml_log("<code_cache_full stamp='1.000'/>\n", options="-XX:ReservedCodeCacheSize=2g")
        self.assertEqual(self.findings(log)["code-cache-full"]["options"], [])


class Bystanders(DoctorTest):
    def test_overloads_do_not_add_up_to_a_storm(self):
        log = "".join(
            print_line(n, n, "R::f", 4, message).replace("9 bytes", f"{7 + n % 2} bytes")
            for n in range(1, 17)
            for message in ["", "made not entrant"]
        )
        self.assertEqual(self.severities(log), {})

    def test_a_method_that_c2_takes_from_c1_is_no_trouble(self):
        log = print_line(1, 1, "A::f", 3) + print_line(
            2, 1, "A::f", 3, "COMPILE SKIPPED: out of virtual registers (retry at different tier)"
        )
        self.assertEqual(self.severities(log), {"not-compilable": "info"})
        self.assertEqual(self.findings(log)["not-compilable"]["options"], [])
        self.assertEqual(self.severities(log + print_line(3, 2, "A::f")), {})

    def test_a_lost_server_is_not_the_methods_fault(self):
        log = (
            failure_line("A.f()V", "StreamFailure").replace("9us", "30000000us") * 4
            + "#FAILURE:  Method A.f()V will continue as interpreted\n"
        )
        found = self.findings(log)
        self.assertNotIn("slow-compile", found)
        for rule in "left-interpreted", "recompile-loop":
            self.assertIn("jitserver-lost", found[rule]["advice"])
            self.assertEqual(found[rule]["options"], [])

    def test_a_compile_hangs_for_30_s_while_other_threads_work(self):
        def start(method, ms, thread):
            return f" (warm) Compiling {method}  OrdinaryMethod t={ms} compThreadID={thread}\n"

        for ms, severity in (30999, None), (31000, "warning"):
            log = start("A.hung()V", 1000, 1) + start("A.f()V", ms, 0) + end_line("A.f()V")
            self.assertEqual(self.severities(log).get("jit-stalled"), severity)


class Agreement(DoctorTest):
    def test_vlog_method_lists_what_the_doctor_names(self):
        for log, option, method in [
            (DATA / "hotspot/recorded/huge-25.xml.gz", "--interpreted", "Huge::mix"),
            (PROVOKED / "crash-assert.console.gz", "--in-flight", "demo/Shop.price"),
        ]:
            [listed] = self.json("method", option, log)["methods"]
            self.assertIn(method, listed["method"])

    def test_a_diff_of_text_and_xml_matches_methods_by_name(self):
        text = self.write("text", print_line(1, 1, "A::f"))
        storm = "<make_not_compilable level='4' reason='x' method='A f ()V' stamp='0.2'/>\n"
        xml = self.write("xml", xml_log(nmethod(1) + storm, task(1)))
        diff = self.json("diff", "--fail-on=warning", text, xml)
        self.assertEqual((diff["only_in_a"], diff["only_in_b"], diff["new_findings"]), ([], [], []))

    def test_warm_needs_a_log_that_goes_on_for_half_as_long_again(self):
        hot = "".join(print_line(100 * n, n, f"A::f{n}") for n in range(1, 11))
        warm, cold = (
            self.write(f"{ms}", hot + print_line(ms, 11, "A::g", 3)) for ms in (1350, 1349)
        )
        self.assertEqual(self.total(warm)["warm_90_us"], 900000)
        self.assertIsNone(self.total(cold)["warm_90_us"])
        self.assertIn("not warm when the log ends", self.tool("comptime", cold).out)
        self.tool("diff", "--fail-above=warm_90_us:10%", warm, cold, status=1)
