"""vlog-inline and vlog-method on real logs, against a plain reading of their lines."""

import re
import shlex
import subprocess

from support import JAVAC, KILLED, ODD_NAMES, TOMCAT, ToolTest, end_line, samples, text_of


def mentions(log):
    """Maps each callee to its (line, outcome, root)."""
    found = {}
    for number, line in enumerate(text_of(log).decode().split("\n"), 1):
        words = line.split(" ")
        if line.startswith("#INL:") and words[2] == "methods":
            root = words[6]
        elif line.startswith("#INL:"):
            outcome = "inlined" if words[1][0] == "#" else words[2].replace("dC", "d_c")
            found.setdefault(words[-1], []).append((number, outcome, root))
    return found


class Inline(ToolTest):
    def test_sites_and_classic_layout(self):
        everything = mentions(JAVAC)
        by_count = sorted(everything, key=lambda name: -len(everything[name]))
        for name in by_count[:5] + by_count[5::len(by_count) // 15]:
            sites = self.json("inline", JAVAC, name.replace("/", "."))["sites"]
            self.assertEqual([(s["line"], s["outcome"], s["root"]) for s in sites],
                             everything[name])
            self.assertEqual(
                self.tool("inline", "--format=classic", JAVAC, name).out.splitlines(),
                [f"Searching for {name}"] +
                [f"Found target method {'' if outcome == 'inlined' else 'not '}inlined in {root} "
                 f"at line {line}" for line, outcome, root in everything[name]])

    def test_every_tree_is_whole_and_joined(self):
        for log in [JAVAC, *samples("openj9/*/javac-inlining.vlog*")]:
            bodies = self.json("inline", "--tree", "--regex", log, ".")["bodies"]
            self.assertEqual(len(bodies), text_of(log).count(b" methods inlined into "))
            for body in bodies:
                self.assertEqual(sum(n["outcome"] == "inlined" for n in body["nodes"]),
                                 body["announced"])
                self.assertIsNotNone(body["level"])

    def test_exit_codes(self):
        self.assertIn("candidates", self.tool("inline", JAVAC, "String.", status=2).err)
        self.assertEqual(self.json("inline", JAVAC, "NoSuchMethod", status=1)["sites"], [])
        self.assertIn("|inlining}", self.tool("inline", TOMCAT, status=1).err)
        self.assertIn("pattern", self.tool("inline", "--regex", JAVAC, "(", status=2).err)

    def test_graphviz_shows_odd_names_as_text(self):
        graph = self.tool("inline", "--format=dot", "--regex", ODD_NAMES, "img src").stdout
        drawing = subprocess.run(["dot", "-Tsvg"], input=graph, capture_output=True, check=True)
        self.assertEqual(drawing.stderr, b"")
        self.assertIn(b"quote&quot;and,comma&amp;amp", drawing.stdout)


class Method(ToolTest):
    def test_attempts_are_the_lines_that_name_it(self):
        name = "org/apache/tomcat/util/threads/TaskQueue.offer(Ljava/lang/Runnable;)Z"
        expected = [(number, line[0] == "+", int(re.search(r" time=(\d+)", line)[1]))
                    for number, line in enumerate(text_of(TOMCAT).decode().split("\n"), 1)
                    if line[:1] in ("+", "!") and f" {name} " in line]
        [method] = self.json("method", TOMCAT, "TaskQueue.offer(Ljava.lang.Runnable;)")["methods"]
        self.assertEqual([(a["line"], a["succeeded"], a["duration_us"])
                          for a in method["attempts"]], expected)
        self.assertIn("Final code: hot", self.tool("method", TOMCAT, name).out)

    def test_killed_jvm_leaves_one_compile_in_flight(self):
        option = self.tool("method", "--in-flight", "--exclude", KILLED).out
        self.assertEqual(shlex.split(option), [
            "-Xjit:exclude={org/h2/value/ValueTimestamp.fromDateValueAndNanos(JJ)"
            "Lorg/h2/value/ValueTimestamp;}"])
        self.assertEqual(self.json("method", "--in-flight", TOMCAT)["methods"], [])

    def test_only_a_cut_name_is_excluded_with_a_wildcard(self):
        for name, ending in ("Long610.mmm", "m(I)I}'\n"), ("Long700.mmm", "m*}'\n"):
            option = self.tool("method", "--exclude", ODD_NAMES, name).out
            self.assertEqual(option[-len(ending):], ending)

    def test_address(self):
        self.assertIn("is at +0x4 in the cold body of line 40",
                      self.tool("method", "--address=0x7f6fca000040", KILLED).out)
        self.tool("method", "--address=1", KILLED, status=1)
        self.tool("method", "--address=xyz", KILLED, status=2)

    def test_odd_names(self):
        self.assertEqual(len(self.json("method", ODD_NAMES, "Plain.work(I)I")["methods"]), 2)
        for name in ["adds two numbers (when sync) time=5us", "Größe.計算",
                     "odd/demo/Long1500." + "m" * 1500 + "(I)I"]:
            self.assertEqual(len(self.json("method", ODD_NAMES, name)["methods"]), 1, name[:30])

    def test_tree_is_found_by_the_part_of_its_root_that_its_header_lost(self):
        root = f"A.{'m' * 620}Tail(J)V"
        log = (f"#INL: {f'1 methods inlined into a1 {root}'[:639]}\n"
               "#INL: #0: a1 #-1 inlined a1@1 -> b2 bcsz=5 B.callee()V\n"
               "#INL: 0 methods inlined into c3 C.other()V @ 30\n" + end_line(root)
               + "#INL: 0 methods inlined into d4 D.last()V @ 40\n")
        done = self.tool("inline", "--tree", self.write("log", log), "Tail(")
        self.assertIn("B.callee", done.out)
