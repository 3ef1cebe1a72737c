"""Lost optimizations, and source lines from class files."""

import json
import shutil
import subprocess
import zipfile

from support import DATA, KILLED, ToolTest, needs_jdk

PAIRS = DATA / "regressions"
LOGGING = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+LogCompilation", "-Xbatch"]
# Each edit fills the gaps of this program.
PROGRAM = """public class X {
    interface Shape { int area(int x); }
    static class A implements Shape { public int area(int x) { return x + 1; } }
    static class B implements Shape { public int area(int x) { return x + 2; } }
    static class C implements Shape { public int area(int x) { return x + 3; } }
    static class Counter { int n; synchronized void add(int x) { n += x; } }
    static Shape[] shapes = {new A(), new B(), new A(), new %(last)s()};
    static Object kept;
    static int step(int x) {
        %(step)s
    }
    public static void main(String[] arguments) {
        int sum = 0;
        for (int i = 0; i < 200000; i++) sum += step(i);
        kept = sum;
    }
}"""


def summary(rows):
    return [(row["kind"], row["method"], row["source_line"]) for row in rows]


class Logs(ToolTest):
    def test_each_pair_without_classes(self):
        for pair in sorted(PAIRS.iterdir()):
            lost = json.loads((pair / "answer.json").read_text())["lost"]
            expected = [(row["kind"], row["method"], None) for row in lost]
            for a, b in ["11", "22", "12", "??"]:
                with self.subTest(pair=pair.name, a=a, b=b):
                    sides = pair / f"a-{a}.xml.gz", pair / f"b-{b}.xml.gz"
                    self.assertEqual(summary(self.json("diff", *sides)["lost"]), expected)
                    self.assertEqual(summary(self.json("diff", *sides[::-1])["gained"]), expected)

    def test_identical_runs_lose_nothing(self):
        for log in PAIRS.glob("*/?-1.xml.gz"):
            found = self.json("diff", "--fail-lost", log, str(log).replace("-1.xml", "-2.xml"))
            self.assertEqual((found["lost"], found["gained"]), ([], []), log)

    def test_every_run_must_agree(self):
        pair = PAIRS / "particle-step"
        self.write("b/1.xml.gz", (pair / "b-1.xml.gz").read_bytes())
        self.write("b/2.xml.gz", (pair / "a-2.xml.gz").read_bytes())
        self.assertEqual(self.json("diff", pair / "a-1.xml.gz", self.scratch / "b")["lost"], [])

    def test_gate(self):
        sides = PAIRS / "order-tally/a-1.xml.gz", PAIRS / "order-tally/b-1.xml.gz"
        for form in "text", "markdown", "html":
            out = self.tool("diff", "--fail-lost", f"--format={form}", *sides, status=1).out
            self.assertRegex(out, r"(?s)Lost in B.*synchronized.*eliminated.*locked")
        self.assertIn("cannot tell", self.tool("diff", "--fail-lost", KILLED, KILLED, status=2).err)
        self.assertIsNone(self.json("diff", KILLED, KILLED)["lost"])

    def test_noise_is_one_line(self):
        sides = PAIRS / "sales-report/a-1.xml.gz", PAIRS / "sales-report/b-1.xml.gz"
        self.assertEqual(len(self.tool("diff", *sides).out.splitlines()), 5)
        self.assertIn("Methods only in", self.tool("diff", "--all", *sides).out)

    def test_events(self):
        def fields(kind, pair, *names):
            events = self.events(f"--kind={kind}", PAIRS / pair)
            return {tuple(event.get(name) for name in names) for event in events}

        self.assertIn(
            ("lock", "NonEscObj", "Tally::add(J)V", 3),
            fields("eliminated", "order-tally/a-1.xml.gz", "name", "text", "method", "bci"),
        )
        self.assertIn(
            ("virtual", 50523, "Percent", 16841, "Voucher"),
            fields(
                "receivers",
                "discount-rules/b-1.xml.gz",
                "state",
                "calls",
                "receiver",
                "receiver_calls",
                "second_receiver",
            ),
        )
        log = self.write(
            "dependency.xml",
            (
                "<hotspot_log version='160 1' process='1' time_ms='1'>\n<tty>\n"
                "<dependency_failed type='abstract_with_unique_concrete_subtype' ctxk='demo/Shape'"
                " x='demo/Square' witness='demo/Circle' stamp='0.500'/>\n"
            ),
        )
        self.assertEqual(
            fields("dependency_failed", log, "reason", "name", "text", "time_us"),
            {("abstract_with_unique_concrete_subtype", "demo.Shape", "demo.Circle", 500000)},
        )


@needs_jdk
class Classes(ToolTest):
    LOG = PAIRS / "particle-step/b-1.xml.gz"

    def javac(self, source, name, debug="-g"):
        folder = self.scratch / name
        subprocess.run(
            ["javac", debug, "--release", "11", "-d", name, source.name],
            cwd=self.scratch,
            check=True,
        )
        return folder

    def classes(self, side, debug="-g"):
        source = self.write("X.java", (PAIRS / side / "X.java").read_text())
        return self.javac(source, side.replace("/", "-") + debug.replace(":", ""), debug)

    def lost_line(self, class_path):
        """The line of the pair's one loss, and the warnings."""
        done = self.tool(
            "diff",
            "--format=json",
            f"--class-path-b={class_path}",
            PAIRS / "particle-step/a-1.xml.gz",
            self.LOG,
        )
        (loss,) = json.loads(done.out)["lost"]
        return loss["source_line"], done.err.splitlines()

    def jar(self, name, members, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(self.scratch / name, "w", method) as jar:
            for member, data in members.items():
                jar.writestr(member, data)
        return self.scratch / name

    def test_each_pair_has_its_lines(self):
        for pair in sorted(PAIRS.iterdir()):
            lost = json.loads((pair / "answer.json").read_text())["lost"]
            found = self.json(
                "diff",
                f"--class-path={self.classes(pair.name + '/a')}",
                f"--class-path-b={self.classes(pair.name + '/b')}",
                pair / "a-?.xml.gz",
                pair / "b-?.xml.gz",
            )
            self.assertEqual(
                summary(found["lost"]),
                [(row["kind"], row["method"], row["line"]) for row in lost],
                pair,
            )

    def test_jars(self):
        files = {p.name: p.read_bytes() for p in self.classes("particle-step/b").iterdir()}
        plain = self.jar("plain.jar", files)
        boot = self.jar("boot.zip", {f"BOOT-INF/classes/{n}": data for n, data in files.items()})
        nested = self.jar("nested.zip", {"BOOT-INF/lib/a.jar": plain.read_bytes()}, 0)
        launched = self.write("launched.zip", b"#!/bin/sh\n" + plain.read_bytes())
        for path in plain, boot, nested, launched, self.scratch / "*":
            self.assertEqual(self.lost_line(path), (14, []), path)

    def test_bad_classes_cost_only_their_lines(self):
        folder = self.classes("particle-step/b")
        target = folder / "X$Particle.class"
        good = target.read_bytes()
        other = (self.classes("particle-step/a") / target.name).read_bytes()
        bare = (self.classes("particle-step/b", "-g:none") / target.name).read_bytes()
        for data, words in [
            (good[:-40], "is damaged"),
            (b"", "is not a class file"),
            (good[:6] + bytes([0, 44 + 32]) + good[8:], "newer class file version"),
            (good.ljust((64 << 20) + 1, b"\0"), "64 MiB"),
            (other, "does not match the log"),
            (bare, "has no line numbers"),
        ]:
            target.write_bytes(data)
            line, (warning,) = self.lost_line(folder)
            self.assertIsNone(line)
            self.assertIn(words, warning)
        target.write_bytes(good[:6] + bytes([0, 44 + 31]) + good[8:])
        self.assertEqual(self.lost_line(folder)[1], [])
        target.unlink()
        for path, words in [
            (folder, "is not on the class path"),
            (self.write("cut.jar", b"PK\3\4"), "cannot be read as a jar"),
            (self.scratch / "absent", "does not exist"),
        ]:
            line, (warning,) = self.lost_line(path)
            self.assertIsNone(line)
            self.assertIn(words, warning)

    def annotate(self, *options):
        rows = self.json("method", "--annotate", *options, self.LOG, "X$Particle::step")["lines"]
        return [(row["source_line"], (row["code"] or row["note"]).strip()) for row in rows]

    def test_annotate(self):
        classes = f"--class-path={self.classes('particle-step/b')}"
        source = (PAIRS / "particle-step/b/X.java").read_text().splitlines()
        rows = self.annotate(classes, f"--source-path={PAIRS / 'particle-step/b'}")
        self.assertLess(
            rows.index((14, source[13].strip())), rows.index((14, "new X$Vec: allocated"))
        )
        self.assertEqual([text for _, text in rows].count("new X$Vec: eliminated"), 1)
        self.assertIn((14, "new X$Vec"), self.annotate(classes))
        self.assertIn((None, "new X$Vec: allocated"), self.annotate())

    def test_a_source_name_leads_nowhere_else(self):
        folder = self.classes("particle-step/b")
        target = folder / "X$Particle.class"
        target.write_bytes(target.read_bytes().replace(b"X.java", b"../top"))
        self.write("top", "secret\n" * 99)
        rows = self.annotate(f"--class-path={folder}", f"--source-path={folder}")
        self.assertIn((14, "new X$Vec"), rows)
        self.assertNotIn("secret", str(rows))

    def test_kotlin_inlined_lines(self):
        folder = self.classes("particle-step/b")
        target = folder / "X$Particle.class"
        smap = b"SMAP\nX.kt\nKotlin\n*S Kotlin\n*F\n+ 2 Util.kt\np/Util\n*L\n70#2,3:13\n*E\n"
        data = target.read_bytes()
        # The name of the last attribute is swapped, and the map put in its place.
        data = data.replace(b"\0\x0cInnerClasses", b"\0\x14SourceDebugExtension")
        start = next(
            at
            for at in range(len(data) - 6, 0, -1)
            if int.from_bytes(data[at:][:4], "big") == len(data) - at - 4
        )
        target.write_bytes(data[:start] + len(smap).to_bytes(4, "big") + smap)
        (loss,) = self.json(
            "diff", f"--class-path-b={folder}", PAIRS / "particle-step/a-1.xml.gz", self.LOG
        )["lost"]
        self.assertEqual(loss["place"], "Util.kt:71")

    def test_other_tools_give_places(self):
        classes = f"--class-path={self.classes('discount-rules/b')}"
        log = PAIRS / "discount-rules/b-1.xml.gz"
        self.assertIn("at X.java:32", self.tool("inline", classes, log, "Discount::apply").out)
        self.assertIn(
            "virtual call",
            self.tool("inline", "--tree", classes, log, "Checkout::total").out.partition(
                "at X.java:32"
            )[2],
        )

    def test_a_finding_says_where_its_method_begins(self):
        classes = f"--class-path={self.classes('tariff-table/b')}"
        (finding,) = self.json("doctor", classes, PAIRS / "tariff-table/b-1.xml.gz")["findings"]
        self.assertRegex(finding["message"], r"\. \S+ begins at X.java:4\.$")

    def test_source_is_in_a_report_only_on_request(self):
        classes = f"--class-path={self.classes('particle-step/b')}"
        for options, has_source in ([], False), ([f"--source-path={self.scratch}"], True):
            self.tool("profile-html", classes, *options, self.LOG, self.scratch / "report")
            (page,) = (self.scratch / "report").glob("class_X*Particle.html")
            self.assertIn("new X$Vec: allocated", page.read_text())
            self.assertEqual("new Vec(" in page.read_text(), has_source)

    def lost_on_a_jvm(self, before, after):
        for name, gaps in ("a", before), ("b", after):
            shutil.rmtree(self.scratch / name, ignore_errors=True)
            self.javac(self.write("X.java", PROGRAM % {"last": "B", **gaps}), name)
            subprocess.run(
                ["java", *LOGGING, f"-XX:LogFile={name}.xml", "-cp", name, "X"],
                cwd=self.scratch,
                check=True,
            )
        return summary(
            self.json(
                "diff", "--class-path=a", "--class-path-b=b", "a.xml", "b.xml", cwd=self.scratch
            )["lost"]
        )

    def test_from_source_to_verdict(self):
        call = "return shapes[x & 3].area(x);"
        array = "int[] pair = {x, 1};%s return pair[0] + pair[1];"
        counter = "Counter c = new Counter();%s c.add(x); return c.n;"
        walk = (
            "java.util.Iterator<Shape> i = list.iterator();%s return i.next().area(x); }\n"
            "static java.util.List<Shape> list = new java.util.ArrayList<>(); static {"
            " list.add(new A());"
        )
        for before, after, lost in [
            ({"step": call}, {"step": "\n" + call, "last": "C"}, [("inlining", "X::step", 11)]),
            (
                {"step": array % ""},
                {"step": "x++;\n" + array % "kept = pair;"},
                [("allocation", "X::step", 11)],
            ),
            (
                {"step": counter % ""},
                {"step": counter % "kept = c;"},
                [("lock", "X$Counter::add", 6), ("allocation", "X::step", 10)],
            ),
            ({"step": walk % ""}, {"step": walk % "kept = i;"}, [("allocation", "X::step", 10)]),
            (
                {"step": "return Integer.bitCount(x);"},
                {"step": "return (x & 1) + (x >> 1 & 1);"},
                [("intrinsic", "X::step", None)],
            ),
            ({"step": counter % ""}, {"step": "return x;"}, []),
        ]:
            with self.subTest(after=after):
                self.assertEqual(self.lost_on_a_jvm(before, after), lost)

    def test_a_trap_has_its_line(self):
        step = {"step": "x++;\nif (x == 150000) kept = null;\nreturn x;"}
        self.assertEqual(self.lost_on_a_jvm(step, step), [])
        arguments = f"--class-path={self.scratch / 'a'}", self.scratch / "a.xml", "X::step"
        setbacks = self.json("method", *arguments)["methods"][0]["setbacks"]
        self.assertEqual([row["place"] for row in setbacks if row["kind"] == "trap"], ["X.java:11"])
        notes = self.json("method", "--annotate", *arguments)["lines"]
        self.assertEqual(
            [(row["source_line"], row["note"]) for row in notes if row["note"]],
            [(11, "fell back to the interpreter 1 time: unstable_if")],
        )
