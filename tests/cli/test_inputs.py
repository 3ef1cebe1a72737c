"""Logs as they are stored and shipped give the same answer as the plain file."""

import bz2
import gzip
import io
import json
import lzma
import os
import random
import select
import signal
import subprocess
import sys
import tarfile
import time
import zipfile
import zlib

from support import GRAAL, JAVAC, KILLED, ToolTest, command, end_line, text_of

LOG = text_of(JAVAC)
OTHER = text_of(KILLED)
COMPILES, OTHER_COMPILES = (text.count(b"\n+ (") for text in (LOG, OTHER))


def through(*program):
    return lambda data: subprocess.run(program, input=data, stdout=subprocess.PIPE,
                                       check=True).stdout


CODECS = {"gzip": gzip.compress, "zstd": through("zstd", "-c"), "xz": lzma.compress,
          "bzip2": bz2.compress}


def tar(members, times={}):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size, info.mtime = len(data), times.get(name, 0)
            archive.addfile(info, io.BytesIO(data))
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def lines(*names):
    return "".join(end_line(f"A.{name}()V") for name in names).encode()


def name_of(event):
    return event["method"][2:-3]


class InputTest(ToolTest):
    def logs(self, *arguments, **options):
        """The compiles of each log, by its name within the scratch folder; and the messages."""
        done = self.tool("comptime", "--format=json", *arguments, **options)
        return ({log["path"].replace(f"{self.scratch}/", ""): log["compiled"]
                 for log in json.loads(done.out)["logs"]}, done.err)

    def total(self, *arguments, **options):
        total = super().total(*arguments, **options)
        return json.loads(json.dumps(total), object_hook=lambda row: {**row, "path": None})

    def refused(self, why, *arguments, **options):
        done = self.tool("comptime", *arguments, status=2, **options)
        self.assertIn(why, done.err)
        self.assertEqual(done.out, "")

    def put(self, files):
        for name, data in files.items():
            (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
            self.write(name, data)


class Decoding(InputTest):
    def test_each_form_gives_the_plain_answer_from_a_file_and_a_pipe(self):
        want = self.total(JAVAC)
        text = LOG.decode().replace("\n", "\r\n")
        forms = {name: pack(LOG) for name, pack in CODECS.items()}
        forms.update({name: ("\ufeff" + text).encode(name)
                      for name in ["utf-16-le", "utf-16-be", "utf-32-le"]})
        forms["pzstd"] = through("pzstd", "-c")(LOG)
        forms["layers"] = lzma.compress(gzip.compress(forms["utf-16-le"]))
        forms["members"] = b"".join(pack(LOG[n:][:len(LOG) // 4 + 1]) + bytes(700) for pack, n in
                                    zip(CODECS.values(), range(0, len(LOG), len(LOG) // 4 + 1)))
        for name, data in forms.items():
            with self.subTest(name):
                self.assertEqual(self.total("--strict", self.write("log", data)), want)
                self.assertEqual(self.total("--strict", "-", input=data), want)

    def test_wide_characters_are_no_change_of_encoding(self):
        name = "上中" * 8 + "\U00020000é"
        log = self.write("log", lines(name).decode().encode("utf-16"))
        self.assertEqual([name_of(event) for event in self.events("--strict", log)], [name])

    def test_cut_and_corrupt_data_is_an_error(self):
        for name, pack in CODECS.items():
            data = pack(LOG)
            with self.subTest(name):
                self.refused(f"the {name} data is cut short", "-", input=data[:-1])
                self.refused(f"the {name} data is corrupt", "-",
                             input=data[:5000] + bytes([data[5000] ^ 1]) + data[5001:])

    def test_what_follows_is_read_and_named(self):
        starts = {name: pack(LOG) for name, pack in CODECS.items()}
        starts.update({name: ("\ufeff" + LOG.decode()).encode(name)
                       for name in ["utf-16-le", "utf-16-be"]})
        for name, start in starts.items():
            why = "not compressed" if name in CODECS else f"UTF-8 at byte {len(start)},"
            with self.subTest(name):
                logs, said = self.logs("-", input=start + OTHER)
                self.assertEqual(logs, {"-": COMPILES + OTHER_COMPILES})
                self.assertIn(why, said)
                self.refused(why, "--strict", "-", input=start + OTHER)

    def test_what_cannot_be_read_after_plain_text_is_named(self):
        line = LOG.count(b"\n") + 1
        for rest in [OTHER.decode().encode("utf-16"), OTHER.decode().encode("utf-16-le"),
                     lzma.compress(OTHER)]:
            log = self.write("log", LOG + rest)
            logs, said = self.logs(log)
            self.assertEqual(logs, {"log": COMPILES})
            self.assertEqual(said.count(f"line {line} has zero bytes"), 1)
            self.refused("is an error with --strict", "--strict", log)

    def test_zeros_before_a_line_hide_nothing(self):
        self.assertEqual(self.logs("--strict", "-", input=bytes(999) + lines("a", "b")),
                         ({"-": 2}, ""))

    def test_what_is_not_read_gets_its_cause(self):
        for form in ["jsonl", "csv", "trace"]:
            export = self.tool("export", f"--format={form}", JAVAC).stdout
            self.refused("an export from libvlog", "-", input=gzip.compress(export))
        self.refused("a report from libvlog", "-",
                     input=self.tool("comptime", "--format=json", JAVAC).stdout)
        self.refused("a 7z archive", "-", input=b"7z\xbc\xaf\x27\x1c" + bytes(30))


class Collections(InputTest):
    FILES = {"a.vlog": LOG, "pod/é.vlog.zst": CODECS["zstd"](OTHER), "pod/notes.txt": b"hello\n",
             "pod/empty": b"", "pod/graal.txt": text_of(GRAAL), "core": bytes(range(256)) * 9,
             "z/in.zip": zipped({"in.tgz": gzip.compress(tar({"./c": lines("c")}))})}
    FOUND = {"a.vlog": COMPILES, "pod/é.vlog.zst": OTHER_COMPILES, "z/in.zip/in.tgz/c": 1}

    def check(self, root, *arguments, **options):
        logs, said = self.logs("--strict", *arguments, env={**os.environ, "LC_ALL": "C"}, **options)
        self.assertEqual(list(logs.items()),
                         [(f"{root}/{name}", count) for name, count in self.FOUND.items()])
        self.assertEqual(said.count("\n"), 1)
        self.assertIn("passed over 4 files", said)

    def test_folder(self):
        self.put({f"logs/{name}": data for name, data in self.FILES.items()})
        self.check("logs", self.scratch / "logs")

    def test_archives_from_a_file_and_a_pipe(self):
        plain = tar(self.FILES)
        halves = [tar(dict(list(self.FILES.items())[n:n + 4])) for n in (0, 4)]
        for data in [plain, zipped(self.FILES), gzip.compress(zipped(self.FILES)), b"".join(halves),
                     *(pack(plain) for pack in CODECS.values())]:
            self.check("all", self.write("all", data))
            self.check("-", "-", input=data)

    def test_export_has_all_lines_of_the_logs_and_none_of_other_files(self):
        late = b"starting\n" * 50000 + lines("late")
        self.put({"logs/a": late, "logs/b": b"password\n", "logs/c": LOG})
        self.assertEqual(self.tool("export", self.scratch / "logs").out,
                         self.tool("export", self.scratch / "logs/a", self.scratch / "logs/c").out)

    def test_links_are_followed_once_and_nothing_blocks(self):
        self.put({"logs/real": lines("a"), "outside/far": lines("a", "b"), "logs/.git/x": LOG})
        for name, target in {"again": "real", "loop": ".", "out": "../outside", "self": "self",
                             "out2": "../outside", "nowhere": "gone"}.items():
            os.symlink(target, self.scratch / "logs" / name)
        os.mkfifo(self.scratch / "logs/fifo")
        logs, said = self.logs(self.scratch / "logs")
        self.assertEqual(logs, {"logs/out/far": 2, "logs/real": 1})
        self.assertIn("passed over 3 files", said)

    def test_a_collection_without_a_log_is_an_error(self):
        self.put({"junk/x": b"hello\n", "junk.tar": tar({"x": b"hello\n"}), "none.zip": zipped({})})
        (self.scratch / "void").mkdir()
        for name, why in {"junk": "no file in it is a log", "junk.tar": "no file in it is a log",
                          "none.zip": "holds no files", "void": "holds no files"}.items():
            logs, said = self.logs(self.scratch / name, self.write("good", LOG), status=2)
            self.assertEqual(logs, {"good": COMPILES})
            self.assertRegex(said, f"{name}: .*{why}")

    def test_a_bad_file_is_an_error_and_the_others_are_reported(self):
        cut = tar({"a": LOG, "b": OTHER})[:-20000]
        self.put({"junk": b"hello\n", "d/good": LOG, "d/cut.gz": gzip.compress(LOG)[:-9], "t": cut})
        for names, bad, good in [(["junk", "d/good"], "junk", "d/good"),
                                 (["d"], "cut.gz", "d/good"),
                                 (["gone", "d/good"], "gone", "d/good"), (["t"], "t/b", "t/a")]:
            logs, said = self.logs(*(self.scratch / name for name in names), status=2)
            self.assertEqual(logs, {good: COMPILES})
            self.assertIn(f"{bad}: ", said)

    def test_bytes_after_an_archive_are_named(self):
        one = zipped({"a": LOG})
        for data in [one + OTHER, one + b"x", one + one, tar({"a": LOG}) + OTHER]:
            for log, options in [(self.write("all", data), {}), ("-", {"input": data})]:
                logs, said = self.logs(log, status=2, **options)
                self.assertEqual(list(logs.values()), [COMPILES])
                self.assertIn(f"{log}: the archive cannot be read", said)
        for data in [one[:-2] + b"\4\0note", one + bytes(999)]:
            self.assertEqual(self.logs(self.write("all", data)), ({"all/a": COMPILES}, ""))

    def test_earlier_output_survives_a_bad_file(self):
        self.put({"d/good": LOG, "d/cut.gz": gzip.compress(LOG)[:-9]})
        out = self.write("out.html", "earlier")
        self.tool("export", "-o", out, self.scratch / "d", status=2)
        self.tool("profile-html", self.scratch / "d", out, status=2)
        self.assertEqual(out.read_text(), "earlier")

    def test_output_does_not_replace_a_log_in_a_folder(self):
        self.put({"d/sub/good": LOG, "d/report": b"earlier\n"})
        done = self.tool("export", "-o", self.scratch / "d/sub/good", self.scratch / "d", status=2)
        self.assertIn("is an input", done.err)
        self.assertEqual((self.scratch / "d/sub/good").read_bytes(), LOG)
        self.tool("doctor", "-o", self.scratch / "d/report", self.scratch / "d")

    def test_tools_that_read_one_log(self):
        self.put({"one.zip": zipped({"x.1": lines("a"), "x": lines("b"), "README": b"hello\n"}),
                  "two.zip": zipped({"x": lines("a"), "y": lines("b")})})
        self.assertEqual(len(self.json("method", self.scratch / "one.zip", "A.")["methods"]), 2)
        self.assertIn("2 logs match",
                      self.tool("method", self.scratch / "two.zip", "A.", status=2).err)


class Limits(InputTest):
    def test_nesting(self):
        for wrap, why in [(lambda data: zipped({"x": data}), "more than 4 levels"),
                          (gzip.compress, "more than 4 times")]:
            data = wrap(wrap(wrap(wrap(lines("a")))))
            self.assertEqual(self.total(self.write("deep", data))["compiled"], 1)
            self.refused(why, self.write("deep", wrap(data)))
            self.refused(why, "-", input=wrap(data))

    def test_members_and_names(self):
        header = tar({"x": b""})[:512]
        self.refused("more than 100000 members",
                     self.write("many", gzip.compress(header * 100001, 1)))
        self.refused("more than 1024 bytes", self.write("long", tar({"x" * 1025: lines("a")})))

    def test_window(self):
        self.refused("over 128 MiB", "-", input=through("zstd", "-c", "--long=28")(LOG))
        self.refused("over 128 MiB", "-",
                     input=through("xz", "-c", "--lzma2=dict=192MiB,mf=hc3")(LOG))

    def test_a_bomb_costs_no_memory(self):
        measure = ("import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, "
                   "stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL); "
                   "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
        # ASan holds on to freed memory, which would count as the tool's own.
        asan_options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        env = {**os.environ, "ASAN_OPTIONS": asan_options}

        def peak_kib(mebibytes):
            data = gzip.compress(b"x" * 2 ** 20) * mebibytes + gzip.compress(b"\n" + LOG)
            bomb = self.write("bomb", zipped({"x.gz": data}))
            return int(subprocess.check_output([sys.executable, "-c", measure,
                                                *command("comptime", bomb)], env=env))

        self.assertLess(peak_kib(500) - peak_kib(20), 50 * 1024)


class Rotation(InputTest):
    def order(self, starts, times={}):
        """The parts in `starts` must be read in that order. Returns the messages."""
        parts = {name: start.encode() + lines(f"m{n}")
                 for n, (name, start) in enumerate(starts.items())}
        parts = {name: gzip.compress(data) if name.endswith(".gz") else data
                 for name, data in sorted(parts.items())}
        folder = f"set{len(os.listdir(self.scratch))}"
        self.put({f"{folder}/{name}": data for name, data in parts.items()})
        for name in parts:
            os.utime(self.scratch / folder / name, (0, times.get(name, 0)))
        archive = self.write(f"{folder}.tgz", gzip.compress(tar(parts, times)))
        place = self.scratch / folder
        for root, given in [(place, ""), (place, "*"), (archive, "")]:
            done = self.tool("export", "--kind=compile_end", root / given)
            self.assertEqual([(event["path"], name_of(event))
                              for event in map(json.loads, done.out.splitlines())],
                             [(f"{root}/{list(starts)[-1]}", f"m{n}") for n in range(len(parts))])
        return done.err

    def test_names_that_tell_the_order(self):
        for names in [["0.log.20260131-235959.gz", "0.log.20260201-000001", "0.log"],
                      ["0.log.20260131-235959.gz", "0.log.20260201-000001"],
                      ["c-json.log.2.gz", "c-json.log.1", "c-json.log"],
                      [*(f"app.vlog.{n}" for n in range(11, 0, -1)), "app.vlog"],
                      ["app-20251231.gz", "app-2026010109", "app-2026-01-02", "app"]]:
            self.assertEqual(self.order(dict.fromkeys(names, "")), "")

    def test_a_ring_goes_by_its_clocks(self):
        names = ["jit.log.2", "jit.log.0.gz", "jit.log.1", "jit.log"]
        copied = {name: 100 + n for n, name in enumerate([*sorted(names)[1:], "jit.log"])}
        rotated = {name: 100 * n for n, name in enumerate(names)}
        dates = [f"[2026-01-31T{time}][{up}s] x\n" for time, up in [
            ("10:00:00.000+0200", "5.000"), ("09:00:00.000+0000", "9.000"),
            ("09:10:00.000+0000", "0.100"), ("09:10:00.001+0000", "10.000")]]
        uptimes = [f"[{up}s][debug] x\n" for up in ["9,000", "10,000", "11,500", "100,000"]]
        restarted = [f"[{up}s][debug] x\n" for up in ["5.000", "9.000", "0.100", "10.000"]]
        for starts, times in [(dates, copied), (uptimes, copied), (restarted, rotated),
                              ([""] * 4, rotated)]:
            self.assertEqual(self.order(dict(zip(names, starts)), times), "")

    def test_doubts_are_named(self):
        ring = dict.fromkeys(["j.0", "j.1", "j.2", "j"], "")
        self.assertIn("no time tells the order", self.order(ring))
        self.assertIn("copying", self.order(ring, {"j.0": 1, "j.1": 2, "j.2": 3, "j": 4}))
        self.assertIn("is missing", self.order(dict.fromkeys(["a.3", "a.1", "a"], "")))
        self.put({"d/a.1": lines("a"), "d/a.1.gz": gzip.compress(lines("a")), "d/a": LOG})
        logs, said = self.logs(self.scratch / "d")
        self.assertEqual(logs, {"d/a": COMPILES + 1})
        self.assertIn("a.1.gz is left out", said)
        logs, said = self.logs("-", input=tar({"a": lines("b"), "a.1": lines("a")}))
        self.assertEqual(logs, {"-/a": 1, "-/a.1": 1})
        self.assertIn("give the archive as a file", said)

    def test_numbered_runs_stay_apart(self):
        names = ["d/run.1", "d/run.2", "d/jit.log.41", "d/jit.log.42", "d/0.log", "d/1.log",
                 "d/v.20260131.101010.7", "d/v.20260131.101010.8", "d/x", "d/x.gz", "d/e/x.1"]
        self.put(dict.fromkeys(names, lines("a")))
        self.assertEqual(self.logs(self.scratch / "d"), (dict.fromkeys(names, 1), ""))

    def test_parts_give_the_whole_logs_answer(self):
        self.put({"d/a.2.xz": lzma.compress(LOG[:70001]), "d/a": LOG[150003:],
                  "d/a.1": LOG[70001:150003].decode().encode("utf-16")})
        self.assertEqual(self.total("--strict", self.scratch / "d"), self.total(JAVAC))

    def test_an_inner_archive_is_opened_again(self):
        inner = tar({"a": lines("new"), "a.1": lines("old")})
        events = self.events(self.write("all", tar({"x": inner, "y": lines("y")})))
        self.assertEqual(list(map(name_of, events)), ["old", "new", "y"])

    def test_many_shuffled_sets_in_nested_archives(self):
        parts = [(f"p{pod}/a{ending}", lines(f"p{pod}_{n}")) for pod in range(9)
                 for n, ending in enumerate([".3", ".2", ".1", ""])]
        random.Random(1).shuffle(parts)
        inner = gzip.compress(tar(dict(parts)))
        outer = {"x": inner, "y.1": lines("y1"), "y": lines("y")}
        events = self.events(self.write("all", gzip.compress(tar(outer))))
        got = sorted(events, key=lambda event: event["path"])
        self.assertEqual([name_of(event) for event in got],
                         [f"p{pod}_{n}" for pod in range(9) for n in range(4)] + ["y1", "y"])


class Live(InputTest):
    """The writer waits for each event, so one that is held back fails the test."""

    def start(self, *arguments):
        self.tail = subprocess.Popen(command("export", "--kind=compile_end", *arguments), bufsize=0,
                                     stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                     stderr=subprocess.DEVNULL)
        self.addCleanup(self.tail.__exit__, None, None, None)
        self.addCleanup(self.tail.kill)

    def expect(self, *names):
        for name in names:
            self.assertTrue(select.select([self.tail.stdout], [], [], 30)[0], "it is held back")
            self.assertEqual(name_of(json.loads(self.tail.stdout.readline())), name)

    def test_pipes(self):
        deflate = zlib.compressobj(wbits=31)
        forms = {**CODECS, "plain": bytes, "utf-16": lambda data: data.decode().encode("utf-16"),
                 "utf-16-be": lambda data: ("\ufeff" + data.decode()).encode("utf-16-be"),
                 "flushed": lambda data: deflate.compress(data) + deflate.flush(zlib.Z_SYNC_FLUSH)}
        for name, pack in forms.items():
            with self.subTest(name):
                self.start("--follow", "-")
                for method in "ab":
                    self.tail.stdin.write(pack(lines(method)))
                    self.expect(method)

    def test_rename(self):
        log = self.write("log", lines("a"))
        self.write("log.2", lines("older"))
        os.utime(self.scratch / "log.2", (0, 0))
        self.start("--follow", log)
        self.expect("a")
        with open(log, "ab", buffering=0) as old:
            log.rename(self.scratch / "log.1")
            time.sleep(0.3)
            log.touch()
            time.sleep(0.3)
            old.write(lines("b"))
        log.write_bytes(lines("c"))
        self.expect("b", "c")

    def rotate(self, log):
        for n in range(3, 0, -1):
            if (self.scratch / f"log.{n}").exists():
                (self.scratch / f"log.{n}").rename(self.scratch / f"log.{n + 1}")
        log.rename(self.scratch / "log.1")

    def test_a_reader_that_fell_behind_catches_up(self):
        log = self.write("log", lines("a"))
        self.start("--follow", log)
        self.expect("a")
        self.tail.send_signal(signal.SIGSTOP)
        for name in "bcd":
            self.rotate(log)
            log.write_bytes(lines(name))
        self.tail.send_signal(signal.SIGCONT)
        self.expect("b", "c", "d")
        self.rotate(log)
        log.write_bytes(lines("e"))
        self.expect("e")

    def test_copy_and_truncation(self):
        log = self.write("log", lines("a"))
        self.start("--follow", log)
        self.expect("a")
        self.tail.send_signal(signal.SIGSTOP)
        self.write("log.1", lines("a", "b"))
        log.write_bytes(bytes(3 << 20) + lines("c"))
        self.tail.send_signal(signal.SIGCONT)
        self.expect("b", "c")

    def test_copies_that_were_made_unseen(self):
        log = self.write("log", lines("a"))
        self.start("--follow", log)
        self.expect("a")
        for number, copies in [(9, ["ab", "c"]), (7, ["d", "e"])]:
            self.tail.send_signal(signal.SIGSTOP)
            time.sleep(0.05)
            for n, names in enumerate(copies):
                self.write(f"log.{number - n}", lines(*names))
            log.write_bytes(b"")
            self.tail.send_signal(signal.SIGCONT)
            self.expect(*"".join(copies)[-2:])
        log.write_bytes(lines("f"))
        self.expect("f")

    def test_truncated_gzip(self):
        log = self.write("log", gzip.compress(lines("a", "b"))[:-8])
        self.start("--follow", log)
        self.expect("a", "b")
        log.write_bytes(gzip.compress(lines("c")))
        self.expect("c")

    def test_folders_and_archives_cannot_be_followed(self):
        for path in [self.scratch, self.write("a.zip", zipped({"a": LOG}))]:
            self.assertIn("cannot be followed", self.tool("export", "--follow", path, status=2).err)
