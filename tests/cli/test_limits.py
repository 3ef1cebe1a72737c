"""The rows of docs/limits.md that no other test reaches, each from both sides of its limit."""

import os
import re
import subprocess

from support import ROOT, ToolTest, command, end_line

MIB = 1 << 20


class Limits(ToolTest):
    def test_text_before_a_log_in_a_folder(self):
        self.write("logs/a.vlog", end_line("A.first()V"))
        for mebibytes, is_read in (15, True), (17, False):
            late = self.write("logs/b.log", ("x" * 1023 + "\n") * 1024 * mebibytes
                              + end_line("A.late()V"))
            self.assertEqual("A.late" in self.tool("export", late.parent).out, is_read)
            self.assertIn("A.late", self.tool("export", late).out)

    def test_inlining_blocks_that_wait_for_their_end(self):
        for blocks, level in (64, "warm"), (65, None):
            log = "".join(f"#INL: 1 methods inlined into {n + 16:x} A.f{n}()V @ {n + 16:X}\n"
                          f"#INL: #0: {n + 16:x} #-1 inlined {n + 16:x}@3 -> 2 bcsz=7 B.g()V\n"
                          for n in range(blocks)) + end_line("A.f0()V")
            first = self.json("inline", self.write("log", log), "B.g()V")["sites"][0]
            self.assertEqual((first["root"], first["level"]), ("A.f0()V", level))

    def test_an_hsperfdata_file(self):
        small = (ROOT / "tests/fuzz/corpus/counters/small").read_bytes()
        self.tool("comptime", self.write("whole", small.ljust(2 * MIB, b"\0")))
        done = self.tool("comptime", self.write("over", small.ljust(2 * MIB + 1, b"\0")), status=2)
        self.assertIn("2 MiB", done.err)

    def test_levels_in_a_timeline(self):
        for levels, is_shared in (19, False), (21, True):
            log = "#PERF:  t=5 tick\n" + "".join(
                end_line("A.f()V").replace("warm", "level x" + "x" * n) for n in range(levels))
            out = self.tool("comptime", "--timeline=1s", "--format=csv", self.write("log", log)).out
            self.assertEqual((out.count("count:"), "(other)" in out), (min(levels, 20), is_shared))

    def test_threads(self):
        log = self.write("log", end_line("A.f()V") * 400000)
        counts = []
        for threads in 8, 16, 64:
            # It cannot end while its output is not read.
            with subprocess.Popen(command("export", f"--threads={threads}", log),
                                  stdout=subprocess.PIPE) as process:
                process.stdout.read(MIB)
                counts.append(len(os.listdir(f"/proc/{process.pid}/task")))
                process.kill()
        self.assertEqual([count - counts[0] for count in counts], [0, 8, 8])

    def test_places_where_a_method_was_inlined(self):
        for roots in 200, 201:
            log = "".join(f"#INL: 1 methods inlined into a1 A.f{n}()V @ 10\n"
                          "#INL: #0: a1 #-1 inlined a1@3 -> b2 bcsz=7 B.g()V\n"
                          + end_line(f"A.f{n}()V") for n in range(roots))
            self.tool("profile-html", self.write("log", log), self.scratch / "site")
            page = (self.scratch / "site/class_B.html").read_text()
            self.assertEqual(len(re.findall(r">A\.f\d+<", page)), 200)
            self.assertEqual("These are 200 of them" in page, roots > 200)
