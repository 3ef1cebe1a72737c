"""The library from Python and Perl, through GObject Introspection."""

import json
import os
import subprocess
import sys
import textwrap
from xml.etree import ElementTree

from support import BUILD, DATA, JAVAC, KILLED, ROOT, TOMCAT, ToolTest, end_line

# Freed memory is overwritten, so that a script which still uses it goes wrong.
ENVIRONMENT = {**os.environ, "GI_TYPELIB_PATH": str(BUILD / "libvlog/gobject"),
               "LD_LIBRARY_PATH": str(BUILD / "libvlog"), "MALLOC_PERTURB_": "165",
               "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0", "G_DEBUG": "fatal-warnings"}
PRELUDE = """
import gc, sys, gi
gi.require_version("Vlog", "1.0")
from gi.repository import Gio, GLib, GObject, Vlog
logs = sys.argv[1:]
"""
# What a binding uses in place of each function that it cannot call. It frees objects itself.
EQUIVALENTS = {
    "vlog_exporter_new": "vlog_exporter_new_full",
    "vlog_analysis_merge": "vlog_analyze_paths",
    "vlog_feed_": "vlog_analyze_paths",
    "vlog_experiment_": "vlog_analyze_paths",
    "vlog_probe_": "vlog_analyze_paths",
    "vlog_class_path_ref": "vlog_class_path_new",
    "vlog_class_path_unref": "vlog_class_path_new",
}


class Bindings(ToolTest):
    def run_script(self, *command):
        done = subprocess.run(list(map(str, command)), env=ENVIRONMENT, capture_output=True,
                              text=True, timeout=600)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def python(self, script, *logs):
        return self.run_script(sys.executable, "-c", PRELUDE + textwrap.dedent(script), *logs)

    def test_every_function_is_usable_or_has_an_equivalent(self):
        symbol = "{http://www.gtk.org/introspection/c/1.0}identifier"
        usable = {node.get(symbol): node.get("introspectable") != "0"
                  for node in ElementTree.parse(BUILD / "libvlog/gobject/Vlog-1.0.gir").iter()
                  if node.get(symbol, "").startswith("vlog_")}
        self.assertTrue(usable["vlog_next_event"])
        for name, is_usable in usable.items():
            if name.endswith(("_free", "vlog_close")):
                self.assertFalse(is_usable, f"{name} would let a script free an object twice")
            elif not is_usable:
                others = [new for old, new in EQUIVALENTS.items() if name.startswith(old)]
                self.assertTrue(others and usable[others[0]], f"{name} lacks an annotation")

    def test_python_example(self):
        slowest = max(self.events("--kind=compile_end", TOMCAT), key=lambda e: e["duration_us"])
        self.assertEqual(
            self.run_script(sys.executable, ROOT / "examples/slowest-levels.py", TOMCAT),
            f"slowest: {slowest['method']}, {slowest['duration_us']} us\n" +
            "".join(f"{level}: {row['total_us']} us\n"
                    for level, row in self.total(TOMCAT)["levels"].items()))

    def test_lost_optimizations_example(self):
        logs = (DATA / f"regressions/order-tally/{side}-1.xml.gz" for side in "ab")
        self.assertEqual(
            self.run_script(sys.executable, ROOT / "examples/lost-optimizations.py", *logs),
            "Tally.add @3: synchronized was eliminated; now locked\n")

    def test_perl_example(self):
        failures = self.events("--kind=compile_failure", TOMCAT)
        reasons = [event["failure"] for event in failures]
        first, *rest = self.run_script(ROOT / "examples/failure-reasons.pl", TOMCAT).splitlines()
        self.assertEqual(first, f"first: {failures[0]['method']}")
        self.assertCountEqual(rest, [f"{why}: {reasons.count(why)}" for why in set(reasons)])

    def test_python_of_the_manual(self):
        block = (ROOT / "docs/library.md").read_text().split("```python\n")[1].split("```")[0]
        self.assertEqual(self.python(block.replace('"app.vlog"', "logs[0]"), KILLED),
                         self.tool("doctor", KILLED).out + "\n")

    def test_perl_keeps_copies_and_analyses_paths(self):
        self.assertEqual(self.run_script("perl", "-MGlib::Object::Introspection", "-we", """
            Glib::Object::Introspection->setup(basename => 'Vlog', version => '1.0',
                                               package => 'Vlog');
            my $reader = Vlog::open($ARGV[0]);
            my $source = $reader->get_source->copy;
            undef $reader;
            my $stats = Vlog::CompStats->new;
            my $value = Glib::Object::Introspection::GValueWrapper->new('Vlog::CompStats', $stats);
            Vlog::analyze_paths([$source->get_path], [$value], undef);
            print +($stats->get_int('compiled'))[1];
            """, KILLED), str(self.total(KILLED)["compiled"]))

    def test_events_and_sources_outlive_their_reader(self):
        methods = self.python("""
            reader = Vlog.open(logs[0])
            source = reader.get_source()
            events = list(iter(reader.next_event, None))
            pushed = Vlog.PushReader.new("pushed", None)
            pushed.push(open(logs[0], "rb").read())
            pushed.end()
            events += iter(pushed.next_event, None)
            del reader, pushed
            gc.collect()
            assert source.get_path() == logs[0] and events[-1].get_source().get_path() == "pushed"
            for event in events:
                print(event.get_method())
            """, KILLED)
        self.assertEqual(methods.splitlines(),
                         2 * [str(event.get("method")) for event in self.events(KILLED)])

    def test_a_scope_keeps_its_tree_and_a_shared_object_lives_on(self):
        self.assertEqual(self.python("""
            scope = Vlog.Metrics.new().add_thread("main").enter("Parsing")
            gc.collect()
            scope.enter("Inner").add("Nodes", Vlog.Unit.COUNT, 3)
            for make in [Vlog.Options.new, Vlog.Doctor.new, lambda: Vlog.open(logs[0]),
                         lambda: Vlog.Summary.new(0), lambda: Vlog.PushReader.new("log", None),
                         lambda: Vlog.Doctor.new().list()]:
                made = make()
                value = GObject.Value(made.__gtype__, made)
                del made
                shared = value.get_boxed()
                del value
            print(shared.get_column(0))
            """, KILLED), "id\n")

    def test_a_name_that_is_not_utf8_keeps_its_bytes(self):
        log = self.write("odd.vlog", end_line("A.f_()V").encode().replace(b"f_", b"f\xff"))
        self.assertEqual(self.python("""
            import os
            method = Vlog.open(logs[0]).next_event().get_method()
            print(os.fsencode(Vlog.signature_parse(method).name))
            """, log), "b'f\\xff'\n")

    def test_many_logs_into_many_analyses(self):
        compiled, rows, *errors = json.loads(self.python("""
            import json
            stats, pieces = Vlog.CompStats.new(), []
            exporter = Vlog.Exporter.new_full(Vlog.ExportFormat.JSONL,
                                              lambda text, length: pieces.append(text))
            gc.collect()
            Vlog.analyze_paths(logs, [stats, exporter], None)
            exporter.finish()
            out = [stats.get_int(Vlog.Stat.COMPILED)[1], b"".join(pieces).count(b"\\n")]
            for paths, analyses in [(["missing"], [stats]), (logs, [stats, stats]), (logs, [7]),
                                    (logs, [stats.list_levels()]), (logs, []),
                                    (logs, [stats, None]), (logs, [None])]:
                try:
                    Vlog.analyze_paths(paths, analyses, None)
                except GLib.Error as error:
                    out.append(error.domain)
            print(json.dumps(out))
            """, JAVAC, KILLED))
        self.assertEqual(compiled, self.total(JAVAC, KILLED)["compiled"])
        self.assertEqual(rows, len(self.events(JAVAC, KILLED)))
        self.assertEqual(errors, ["g-file-error-quark"] + 6 * ["vlog-error-quark"])

    def test_a_site_outlives_its_analysis(self):
        self.assertEqual(self.python("""
            site = Vlog.Site.new(Vlog.SiteExtent.OVERVIEW)
            Vlog.analyze_paths(logs, [site], None)
            gc.collect()
            sys.stdout.write(site.report_overview())
            """, KILLED), self.tool("profile-html", KILLED, "-").out)

    def test_a_gzip_header_may_be_pushed_in_pieces(self):
        self.assertEqual(self.python("""
            import gzip, io
            data = io.BytesIO()
            with gzip.GzipFile("jit.log", "wb", fileobj=data) as member:
                member.write(b"+ (warm) A.f()V @ 10-20\\n")
            for size in range(1, 20):
                reader, count = Vlog.PushReader.new("log", None), 0
                for start in range(0, 2 * data.tell(), size):
                    reader.push((2 * data.getvalue())[start:start + size])
                    count += len(list(iter(reader.next_event, None)))
                reader.end()
                print(count + len(list(iter(reader.next_event, None))), end="")
            """), "2" * 19)

    def test_pushed_bytes_may_be_compressed_or_wide_but_no_archive(self):
        *counts, refusal = self.python("""
            import bz2, gzip, io, lzma, subprocess, tarfile
            text, tar = gzip.open(logs[0]).read(), io.BytesIO()
            with tarfile.open(fileobj=tar, mode="w") as archive:
                archive.add(logs[0], "log.gz")
            for data in [bz2.compress(text), lzma.compress(text), text.decode().encode("utf-16"),
                         subprocess.check_output("zstd", input=text), tar.getvalue()]:
                reader, count = Vlog.PushReader.new("log", None), 0
                try:
                    for start in range(0, len(data), 33):
                        reader.push(data[start:start + 33])
                        count += len(list(iter(reader.next_event, None)))
                    reader.end()
                    print(count + len(list(iter(reader.next_event, None))))
                except GLib.Error as error:
                    print(error.message)
            """, KILLED).splitlines()
        self.assertEqual(counts, 4 * [str(len(self.events(KILLED)))])
        self.assertIn("log: this is a tar archive", refusal)

    def test_a_gio_stream_and_a_report(self):
        self.assertEqual(self.python("""
            stream = Gio.File.new_for_path(logs[0]).read(None)
            reader, stats = Vlog.open_stream(stream, logs[0], None, None), Vlog.CompStats.new()
            del stream
            for event in iter(reader.next_event, None):
                stats.add(event)
            print(Vlog.CompStats.report([stats], False, None, None, Vlog.Output.CSV), end="")
            """, TOMCAT), self.tool("comptime", "--format=csv", TOMCAT).out.replace("\r", ""))
