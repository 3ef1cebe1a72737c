"""Runs the built tools as a user would."""

import gzip
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("VLOG_TEST_BUILD", ROOT / "build"))
DATA = ROOT / "tests/data"
TOMCAT = ROOT / "examples/logs/tomcat.vlog.gz"
JAVAC = ROOT / "examples/logs/javac.vlog.gz"
ODD_NAMES = DATA / "openj9/recorded/odd-names.vlog.gz"
KILLED = DATA / "openj9/recorded/h2-killed.vlog.gz"
UNTIMED = DATA / "openj9/recorded/h2-stderr-untimed.vlog.gz"
WONKA = DATA / "wonka/small.txt"
GRAAL = DATA / "graal/small/thread.txt"
ALL_TOOLS = sorted(path.stem for path in (ROOT / "tools").glob("vlog-*.c"))
# Those that read logs.
TOOLS = [name for name in ALL_TOOLS if name not in ("vlog-bisect", "vlog-run")]

# VLOG_SAMPLES may name a larger collection, laid out like tests/data.
COLLECTIONS = [DATA] + [Path(p) for p in os.environ.get("VLOG_SAMPLES", "").split(":") if p]


def samples(pattern):
    assert any(DATA.glob(pattern)), f"nothing in tests/data matches {pattern}"
    return sorted(path for folder in COLLECTIONS for path in folder.glob(pattern))


def text_of(path):
    data = path.read_bytes()
    return gzip.decompress(data) if path.suffix == ".gz" else data


def command(name, *arguments):
    return [str(BUILD / "tools" / f"vlog-{name}"), *map(str, arguments)]


def end_line(method, us=5):
    return f"+ (warm) {method} @ 10-20 OrdinaryMethod - Q_SZ=0 time={us}us compThreadID=0\n"


needs_jdk = unittest.skipUnless(shutil.which("javac"), "needs a JDK; tools/setup test installs one")


class ToolTest(unittest.TestCase):
    maxDiff = 2000

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="vlog tést ")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)

    def write(self, name, data):
        path = self.scratch / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    def tool(self, name, *arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(command(name, *arguments), stderr=subprocess.PIPE, timeout=600,
                              **options)
        done.out = (done.stdout or b"").decode()
        done.err = done.stderr.decode()
        self.assertIn(done.returncode, status if isinstance(status, tuple) else [status], done.err)
        return done

    def json(self, name, *arguments, **options):
        document = json.loads(self.tool(name, "--format=json", *arguments, **options).out)
        self.assertEqual(document["schema"], 1)
        return document

    def total(self, *arguments, **options):
        return self.json("comptime", *arguments, **options)["total"]

    def events(self, *arguments):
        return [json.loads(line) for line in self.tool("export", *arguments).out.split("\n")[:-1]]
