"""Following, Prometheus and Markdown, checked by their real consumers, and the guide's recipes."""

import html
import json
import os
import re
import select
import shutil
import signal
import subprocess
import textwrap
import time

from support import (BUILD, DATA, KILLED, ODD_NAMES, ROOT, TOMCAT, UNTIMED, ToolTest, command,
                     end_line, samples, text_of)

CACHE_FULL = DATA / "openj9/recorded/javac-codecache-full.vlog.gz"
TRAP_STORM = DATA / "hotspot/recorded/storm-traps-25-xlog.log.gz"
GUIDE = (ROOT / "docs/guide.md").read_text()
PATH = os.pathsep.join([str(BUILD / "tools"), str(ROOT / "build-programs/usr/bin"),
                        str(ROOT / "build-programs/duckdb/bin"), os.environ["PATH"]])
PATIENCE_S = 60


def recipe(language, marker):
    [block] = [block for block in re.findall(rf"```{language}\n(.*?)```", GUIDE, re.S)
               if marker in block]
    return block


def series(text):
    return {name: float(value) for name, value in re.findall(r"^(vlog_.*) (\S+)$", text, re.M)}


class OperationsTest(ToolTest):
    def run_program(self, *words, status=0, **options):
        done = subprocess.run(words, cwd=self.scratch, capture_output=True, text=True,
                              env={**os.environ, "PATH": f"{self.scratch}:{PATH}"}, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def metrics(self, name, *arguments):
        text = self.tool(name, "--format=prometheus", *arguments, status=(0, 1)).out
        self.run_program("promtool", "check", "metrics", input=text)
        self.assertEqual(len(series(text)), len(re.findall(r"^[^#]", text, re.M)), "a repeat")
        return series(text)


class Prometheus(OperationsTest):
    def test_metrics_agree_with_json(self):
        metrics, total = self.metrics("comptime", TOMCAT, KILLED), self.total(TOMCAT, KILLED)
        for level, row in total["levels"].items():
            self.assertEqual(metrics[f'vlog_compiles_total{{level="{level}"}}'], row["count"])
            self.assertEqual(metrics[f'vlog_compile_seconds_total{{level="{level}"}}'],
                             row["total_us"] / 1e6)
        self.assertEqual(metrics["vlog_failed_total"], total["failed"])
        self.assertEqual(metrics["vlog_max_queue"], total["max_queue"])
        self.assertEqual(metrics["vlog_max_jvm_cpu_ratio"], total["max_jvm_cpu_percent"] / 100)

    def test_unknown_has_no_sample(self):
        metrics = self.metrics("comptime", UNTIMED)
        self.assertIn('vlog_compiles_total{level="warm"}', metrics)
        self.assertEqual([name for name in metrics if "vlog_compile_" in name], [])
        self.assertNotIn("vlog_slow_total", metrics)
        self.assertNotIn("vlog_failed_total", self.metrics("comptime", TRAP_STORM))

    def test_deoptimizations_by_reason(self):
        metrics, traps = self.metrics("comptime", TRAP_STORM), self.total(TRAP_STORM)
        self.assertEqual({name.split('"')[1]: count for name, count in metrics.items()
                          if name.startswith("vlog_deopt")}, traps["deoptimizations"])

    def test_findings_count_logs(self):
        copy = self.write("copy", text_of(CACHE_FULL))
        metrics = self.metrics("doctor", CACHE_FULL, copy, KILLED)
        self.assertEqual(metrics['vlog_finding{id="code-cache-full",severity="error"}'], 2)
        self.assertEqual(metrics['vlog_findings{severity="error"}'], 2)
        self.assertEqual(self.metrics("doctor", ODD_NAMES)['vlog_findings{severity="error"}'], 0)

    def test_alert_of_the_guide_fires_on_an_error_alone(self):
        self.write("rules.yml", recipe("yaml", "alert:"))
        self.run_program("promtool", "check", "rules", "rules.yml")
        for log, status in (ODD_NAMES, 0), (UNTIMED, 0), (CACHE_FULL, 1):
            self.write("quiet.yml", json.dumps({"rule_files": ["rules.yml"], "tests": [{
                "interval": "1m",
                "input_series": [{"series": name, "values": f"{value}+0x20"}
                                 for name, value in self.metrics("doctor", log).items()],
                "alert_rule_test": [{"eval_time": "10m", "alertname": "JitTrouble"}]}]}))
            self.run_program("promtool", "test", "rules", "quiet.yml", status=status)


class Markdown(OperationsTest):
    def render(self, name, *arguments):
        text = self.tool(name, "--format=markdown", *arguments, status=(0, 1)).out
        return self.run_program("cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink",
                                "-e", "strikethrough", input=text)

    def test_tables_hold_what_text_does(self):
        page = self.render("comptime", TOMCAT)
        rows = [" ".join(re.findall(r"<t[dh].*?>(?:<code>)?(.*?)<", row))
                for row in re.findall(r"<tr>(.*?)</tr>", page, re.S)]
        lines = [" ".join(line.split()) for line in self.tool("comptime", TOMCAT).out.splitlines()]
        self.assertGreater(len(rows), 20)
        self.assertEqual([row for row in rows if html.unescape(row) not in lines], [])

    def test_names_stay_text(self):
        for name in ["<img>", "a|b", "a\\|b", "`a`", "``", "*a*", "_a_", "~~a~~", "[a](b)",
                     "www.example.com", "@octocat", "#12", ":smile:", "&amp;", "a\\", "$a$"]:
            calm = self.write("calm", end_line("B.b()V"))
            log = self.write(name, end_line(f"p/{name}.m()V", 20_000_000))
            for page in (self.render("comptime", log), self.render("doctor", log),
                         self.render("comptime", "--by=class", log),
                         self.render("diff", calm, log)):
                codes = " ".join(re.findall(r"<code>(.*?)</code>", page))
                self.assertIn(f"p/{name}", html.unescape(codes))
                self.assertNotIn(name, html.unescape(re.sub(r"<code>.*?</code>", "", page)))
                self.assertLessEqual(set(re.findall(r"<(\w+)", page)), set(
                    "h3 p br strong code table thead tbody tr th td".split()))

    def test_ci_job_of_the_guide_posts_and_then_fails_on_a_regression(self):
        script = textwrap.dedent(recipe("yaml", "vlog-diff").split("run: |\n")[1])
        self.write("gh", '#!/bin/sh\ncp "$5" posted\n').chmod(0o755)
        for candidate, status in (KILLED, 0), (CACHE_FULL, 1):
            for n in range(4):
                self.write(f"baseline/{n}", text_of(KILLED))
                self.write(f"candidate/{n}", text_of(candidate))
            self.run_program("bash", "-ec", script, status=status)
            posted = (self.scratch / "posted").read_text()
            self.assertIn("| Compile time |", posted)
            self.assertEqual("code-cache-full" in posted, status == 1)


class Fleet(OperationsTest):
    def test_many_logs_get_a_row_each(self):
        logs = [self.write(f"{n}.vlog", end_line("A.a()V", us) * (n + 1))
                for n, us in enumerate([90, 80, 10, 70, 5, 20])]
        for arguments, order in [([], "315024"),
                                 (["--sort=count"], "543210"),
                                 (["--sort=max", "--top=2"], "01"), (["--sort=name"], "012345")]:
            text = self.tool("comptime", "--each", *arguments, *reversed(logs)).out
            rows = re.findall(r"^ +\d+ +\d+ us.* us.*(\d)\.vlog$", text, re.M)
            self.assertEqual("".join(rows), order, text)
        self.assertEqual(self.tool("comptime", "--each", *logs[:4]).out.count("\nLevel "), 5)

    def test_duckdb_recipe_of_the_guide(self):
        if not shutil.which("duckdb", path=PATH):
            self.skipTest("no duckdb: tools/setup installs it where there is micromamba")
        # No compile of the first logs has a time, which is what misleads a guess at the types.
        logs = [UNTIMED] * 20 + samples("openj9/recorded/*.vlog.gz")
        self.tool("export", "--format=csv", "-o", self.scratch / "events.csv", *logs)
        rows = json.loads(self.run_program("duckdb", "-json", input=recipe("sql", "read_csv")))
        self.assertEqual({row["level"]: (row["compiles"], row["p99_us"]) for row in rows},
                         {name: (level["count"], level["p99_us"])
                          for name, level in self.total(*logs)["levels"].items() if name != "JNI"})


class Following(OperationsTest):
    def start(self, name, *arguments):
        process = subprocess.Popen(command(name, *arguments), bufsize=0, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def read_until(self, pipe, wanted):
        seen = b""
        while wanted.encode() not in seen:
            self.assertTrue(select.select([pipe], [], [], PATIENCE_S)[0], f"no {wanted} in {seen}")
            seen += (more := pipe.read(65536))
            self.assertTrue(more, f"no {wanted} in {seen}")
        return seen.decode()

    def await_metric(self, path, name, value):
        deadline = time.monotonic() + PATIENCE_S
        while not path.exists() or series(path.read_text()).get(name) != value:
            self.assertLess(time.monotonic(), deadline, name)
            time.sleep(0.05)

    def append(self, log, data):
        with log.open("ab") as appending:
            appending.write(data.encode() if isinstance(data, str) else data)

    def test_doctor_prints_each_finding_once_while_the_log_grows(self):
        text = text_of(CACHE_FULL)
        # The cut leaves a compile under way, which is no finding in a running JVM.
        cut = text.index(b"\n", text.index(b") Compiling ", len(text) // 2)) + 1
        log = self.write("log", text[:cut])
        doctor = self.start("doctor", "--follow", log)
        seen = self.read_until(doctor.stdout, "[sync-stall]")
        self.assertNotIn("code-cache-full", seen)
        self.append(log, text[cut:])
        seen += self.read_until(doctor.stdout, "[left-interpreted]")
        doctor.send_signal(signal.SIGINT)
        seen += doctor.stdout.read().decode()
        self.assertEqual(re.findall(r"^\w+ \[(.*?)\]", seen, re.M),
                         ["sync-stall", "code-cache-full", "left-interpreted"])
        self.assertEqual(doctor.wait(), 1)

    def test_doctor_judges_a_running_hotspot(self):
        doctor = self.start("doctor", "--follow", self.write("log", text_of(TRAP_STORM)))
        self.read_until(doctor.stdout, "[deopt-storm]")

    def test_finding_is_printed_again_when_it_grows_more_severe(self):
        doctor = self.start("doctor", "--follow", "-")
        doctor.stdin.write(end_line("A.a()V", 2_000_000).replace("warm", "hot").encode())
        self.read_until(doctor.stdout, "info [slow-compile]")
        doctor.stdin.write(end_line("A.b()V", 2_000_000).encode())
        self.read_until(doctor.stdout, "warning [slow-compile]")
        doctor.stdin.close()
        self.assertEqual(doctor.wait(), 0)

    def test_warning_comes_when_it_happens_and_once(self):
        for words in [("doctor", "--follow"), ("comptime", "--follow"), ("export", "--follow"),
                      ("export",), ("doctor",)]:
            tool = self.start(*words, "-")
            # Without --follow, only lines settle the format, and 16 do.
            rest = end_line("A.c()V") * (0 if "--follow" in words else 14)
            tool.stdin.write((end_line("A.a()V") + end_line("A.b()V", 10**30) + rest).encode())
            seen = self.read_until(tool.stderr, "warning: -:2: ")
            self.assertEqual((seen + tool.communicate()[1].decode()).count("-:2: "), 1)

    def test_metrics_file_is_replaced_whole(self):
        log, file = self.write('a"b\\c', end_line("A.a()V")), self.scratch / "out/jit.prom"
        file.parent.mkdir()
        name = f'vlog_compiles_total{{level="warm",log="{self.scratch}/a\\"b\\\\c"}}'
        comptime = self.start("comptime", "--follow", "--format=prometheus", "-o", file, log)
        self.await_metric(file, name, 1)
        with file.open() as opened_before:
            self.append(log, end_line("A.b()V"))
            self.await_metric(file, name, 2)
            self.assertEqual(series(opened_before.read())[name], 1)
        self.run_program("promtool", "check", "metrics", input=file.read_text())
        self.append(log, end_line("A.c()V"))
        comptime.terminate()
        self.assertEqual(comptime.wait(), 0)
        self.assertEqual(series(file.read_text())[name], 3)
        self.assertEqual(list(file.parent.iterdir()), [file])

    def test_doctor_keeps_its_metrics_file_up_to_date(self):
        log, file = self.write("log", ""), self.scratch / "jit.prom"
        name = f'vlog_findings{{severity="error",log="{log}"}}'
        doctor = self.start("doctor", "--follow", "--format=prometheus", "-o", file, log)
        self.await_metric(file, name, 0)
        self.append(log, text_of(CACHE_FULL))
        self.await_metric(file, name, 1)
        doctor.terminate()
        self.assertEqual(doctor.wait(), 1)
        self.assertEqual(series(file.read_text())[name], 1)

    def test_interleaved_jvms_are_judged_apart(self):
        lines = "".join(f"[pod/{pod}/app] " + end_line("A.a()V", 2_000_000) for pod in "abab")
        log, file = self.write("log", lines), self.scratch / "jit.prom"
        self.start("doctor", "--follow", "--format=prometheus", "-o", file, log)
        self.await_metric(file, f'vlog_findings{{severity="warning",log="{log}"}}', 2)
        seen = self.tool("doctor", "--follow", "-", input=lines.encode()).out
        self.assertEqual(seen.count("[slow-compile]"), 2)

    def test_what_is_kept_of_a_followed_log_is_bounded(self):
        file = self.scratch / "out.json"
        for count, p50_us in (100_000, 2_000_000), (100_001, None):
            self.tool("comptime", "--follow", "--format=json", "-o", file, "-",
                      input=end_line("A.a()V", 2_000_000).encode() * count)
            total = json.loads(file.read_text())["total"]
            self.assertEqual((total["slow"], total["p50_us"], len(total["slowest"])),
                             (count, p50_us, 1000))

    def test_a_last_line_without_newline_is_read_at_the_end(self):
        full = "#INFO:  <WARNING: JIT CACHES FULL>"
        log = self.write("log", end_line("A.a()V", 2_000_000) + full)
        follower = self.start("doctor", "--follow", log)
        self.read_until(follower.stdout, "slow-compile")
        follower.send_signal(signal.SIGINT)
        self.assertEqual(follower.wait(), 1)

    def test_what_cannot_be_followed_is_refused(self):
        for *words, message in [("doctor", "--format=prometheus", "needs -o"),
                                ("doctor", KILLED, "one log"), ("comptime", "--by=class", "--by")]:
            self.assertIn(message, self.tool(*words, "--follow", TOMCAT, status=2).err)
