"""Compares all that the tools print with tests/golden, which tests/golden/update rewrites."""

import difflib
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import DATA, ROOT, TOOLS, command

GOLDEN = ROOT / "tests/golden"

LOGS = {
    "E": "openj9/excerpts",
    "C": "openj9/constructed",
    "TOMCAT": "openj9/excerpts/tomcat.vlog",
    "JAVAC": "openj9/excerpts/javac-inlining.vlog",
    "TROUBLED": "openj9/constructed/troubled.vlog",
    "CALM": "openj9/constructed/calm.vlog",
    "SHAPES": "openj9/constructed/shapes.vlog",
    "DAMAGED": "openj9/constructed/damaged.vlog",
    "ODD": "openj9/recorded/odd-names.vlog.gz",
    "THREADS": "graal/small/thread.txt",
    "JDK11": "graal/jdk11/sel",
    "H": "hotspot/recorded",
    "R": "hotspot/reported",
    "PRINT": "hotspot/constructed/print.log",
    "XLOG": "hotspot/constructed/xlog.log",
    "XML": "hotspot/constructed/compilation.xml",
    "PODS": "streams/pods.log",
}

# A golden file, and its commands, which run in tests/data. $NAME is from LOGS, and {a,b} makes a
# command of each choice. OUT is an empty folder, whose files are shown after the output.
# "cat FILE... |" before a command joins files into its standard input.
CASES = {
    "comptime": """
        comptime --format={text,json,csv} $TOMCAT
        comptime $TROUBLED
        comptime {$SHAPES,$E/client.vlog,$E/server.vlog,$E/untimed.vlog}
        comptime --top=1 --slow=100ms $TROUBLED
        comptime --top=0 $CALM
        comptime --format={text,csv} --top=2 $CALM $E/client.vlog $E/code-cache-full.vlog
        comptime --format={text,csv} --top=1 --each $CALM $E/client.vlog
        comptime --format=csv {--phase=startup,--phase=steady,--from=2100ms,--to=2.1s} $TROUBLED
        comptime --format=csv --lines={:12,14:40,70:} $TROUBLED
        comptime --{top=1,strict} openj9/reported/01-java6-apar-wrapped.vlog
        comptime {missing.vlog,wonka/small.txt,--by=colour $CALM}
    """,
    "comptime-groups": """
        comptime --by={method,class,package,thread} $TOMCAT
        comptime --by=method --top=4 --sort={time,count,max,size,failures,name} $TROUBLED
        comptime --by=class --format={csv,json} --top=2 $CALM
        comptime --by=thread --format=csv $TROUBLED $E/server.vlog
        comptime --by=class $E/untimed.vlog
    """,
    "comptime-timeline": """
        comptime --timeline {$TOMCAT,$TROUBLED,$E/untimed.vlog}
        comptime --timeline=2s $E/code-cache-full.vlog $E/killed.vlog
        comptime --timeline=2s $E/code-cache-full.vlog
        comptime --timeline=100ms $E/scratch-limit.vlog
        comptime --timeline=5s --format={text,csv} $TOMCAT $TROUBLED
        comptime --timeline=40ms --format=json --top=1 $CALM
    """,
    "comptime-classic": """
        comptime --format={parsevlogs,avgcomptime} {$TOMCAT,$TROUBLED,$SHAPES,$E/untimed.vlog}
        comptime --format=parsevlogs '$E/[cs]*.vlog'
        comptime --format=avgcomptime $E/client.vlog $E/server.vlog $TROUBLED
        comptime --format=avgcomptime --slow=45ms $TROUBLED
    """,
    "method": """
        method $TOMCAT {TaskQueue.offer,Poller.run,org.apache.juli,nothing}
        method --format={text,csv} $TROUBLED demo
        method --format=json $TROUBLED Cart.sum
        method --regex $TOMCAT 'JarFile.get[EM]'
        method $E/client.vlog ConstantPool
        method $E/code-cache-full.vlog WeakHashMap
        method $E/untimed.vlog hash
        method $SHAPES {Why.,Fail.v57,Fail.v8f}
        method $ODD {Plain.work,Kotlin.adds}
        method --from=2.2s $TROUBLED Cart.total
        method --address={0x7f20d0229ae0,7f20d0239469,7f20d023946a} $TOMCAT
        method --address=7F3A10213050 --format={text,json} $SHAPES
    """,
    "method-lists": """
        method --{interpreted,recompiled,profiling,in-flight} --format={text,csv} $TROUBLED
        method --{aot-recompiled,aot-not-recompiled} --format={text,csv} $TROUBLED
        method --{recompiled,aot-recompiled,aot-not-recompiled,profiling} $TOMCAT
        method --recompiled $TOMCAT JarFile
        method --interpreted {$E/code-cache-full.vlog,$SHAPES}
        method --in-flight --format={text,json} $E/killed.vlog
        method --exclude --{interpreted,recompiled,in-flight} $TROUBLED
        method --exclude $CALM Lambda
        method --exclude $ODD {quote,Sheet}
    """,
    "inline": """
        inline --format={text,csv} {$JAVAC,$TROUBLED}
        inline --top=2 --format={text,json,csv} $TROUBLED
        inline --format={text,csv,classic} $JAVAC 'java/lang/String.hashCode()I'
        inline --format={text,csv,classic} $TROUBLED 'demo/Cart.price(I)J'
        inline --format={text,json,classic} $TROUBLED 'demo/Tax.round(J)J'
        inline --regex $TROUBLED 'Tax.(rate|warn)'
        inline --tree $JAVAC HashMap.putVal
        inline --tree --format={text,csv,dot} $TROUBLED {Cart.total,Cart.sum}
        inline --tree --format=json $CALM Cart.total
        inline --tree --format=dot --regex $JAVAC 'putIfAbsent|hash'
        inline --tree $E/h2-inlining.vlog HashMap.hash
        inline $ODD Long560.mmm
        inline {$JAVAC HashMap,$JAVAC nothing,$TOMCAT}
    """,
    "metrics": """
        metrics --summary={name,partial,complete,thread} $THREADS
        metrics --summary=complete --format={graal-csv,csv} $THREADS
        metrics --summary=thread --depth=1 --metric=Flat --format={graal-csv,csv,json} $THREADS
        metrics --summary=complete --depth={0,2} $THREADS
        metrics --summary=thread --depth=1 {--metric=Nodes $THREADS,graal/edge/thread.txt}
        metrics --summary={partial,complete} --inclusive --metric=Nodes $THREADS
        metrics --summary=complete --depth=1 --show-zeros --metric=Front $THREADS
        metrics --thread-filter={Thread0,nothing} $THREADS
        metrics --summary={name,partial,complete,thread} --top=3 --metric=Phase_Accm $THREADS
        metrics --summary=complete --top=2 --metric=Nodes --format={csv,json} $THREADS
        metrics --summary=thread --depth=0 --metric=Compil -o OUT/values.txt $THREADS
        metrics --summary=partial graal/edge/thread.csv
        metrics --summary={partial,complete} --metric=Phase graal/small/{partial.txt,complete.txt}
        metrics --summary=complete --format=graal-csv graal/edge/complete.csv
        metrics --summary=complete --show-zeros --metric=Compiled graal/small/complete.filter.csv
        metrics {--format=text,--top=2 --metric=BackEnd_Accm} graal/jdk9/methods.{csv,txt}
        metrics --top=2 --format=graal-csv $JDK11-run1-compilations.csv
        metrics $THREADS graal/small/thread.csv
        metrics {$JDK11-run1-aggregated.csv,$JDK11-run3-compilations.txt}
        metrics --top=3 {--metric=BytecodesParsed,--format=text} $JDK11-run1-compilations.csv
        metrics {--summary=thread,--metric=nothing} graal/small/name.txt
    """,
    "metrics-openj9": """
        metrics --format={text,graal-csv,csv,json} $TOMCAT
        metrics --summary={partial,complete,thread} $TROUBLED
        metrics --summary=complete --scope=level --format=csv $TROUBLED
        metrics --summary=complete --depth=1 --inclusive --metric=Time $TOMCAT
        metrics --top=3 {--scope=level,--metric=CodeSize} $TOMCAT
        metrics $E/untimed.vlog
    """,
    "doctor": """
        doctor {$TOMCAT,$JAVAC,$TROUBLED,$SHAPES,$C/heartbeat.vlog,$C/messages.vlog}
        doctor $E/{client,code-cache-full,scratch-limit,killed,untimed}.vlog
        doctor --format={json,csv} $E/client.vlog $E/code-cache-full.vlog
        doctor --format=csv $TROUBLED
        doctor --fail-on={warning,info} $TOMCAT
        doctor --fail-on=never $E/client.vlog $E/server.vlog
        doctor --from=4.3s --to=8s $TROUBLED
    """,
    "diff": """
        diff --format={text,csv} $E/default $E/hot
        diff --format={text,csv} $TROUBLED $CALM
        diff --format=json --top=1 $CALM $TROUBLED
        diff --top=3 $E/h2-inlining.vlog ../../examples/logs/javac.vlog.gz
        diff $JAVAC $E/h2-inlining.vlog
        diff --top=2 '$E/default/[123].vlog' '$E/hot/[12].vlog'
        diff --top=1 --fail-above=compiled:{55,56}% $E/hot $E/default
        diff --top=1 --fail-above={compiled,nothing}:1% $E/hot/1.vlog $E/default/1.vlog
        diff --format={text,csv} $JDK11-run1-aggregated.csv $JDK11-run3-aggregated.txt
        diff $TOMCAT $THREADS
    """,
    "export": """
        export --format={jsonl,csv} $CALM
        export --kind=server,state_change,thread_time,compile_failure $E/client.vlog
        export --format=trace $TROUBLED $E/untimed.vlog
        export --format={folded,perf-map} $TOMCAT
        export --format=folded --kind=compile_failure $TROUBLED
        export --format={folded,perf-map} $E/untimed.vlog
        export --format=perf-map --lines=45:52 $SHAPES
        export --format={jsonl,folded} wonka/handmade.txt
        export --format=folded {wonka/small.txt,$THREADS,$JDK11-run1-aggregated.csv}
        export --lines=:7 graal/jdk9/methods.{csv,txt}
        export --lines=:10 {$THREADS,graal/small/thread.csv}
        export --lines=:4 $JDK11-{run1-compilations.csv,run3-compilations.txt}
    """,
    "damaged": """
        export --format={csv,trace} $DAMAGED
        {comptime,doctor} $DAMAGED
        method $DAMAGED Old
        inline {--tree $DAMAGED New.c,$DAMAGED New.e}
        comptime --by=method --format=csv 'openj9/reported/[0-3]*.vlog'
    """,
    "joined-runs": """
        cat $CALM $E/killed.vlog $CALM | comptime --timeline=1s -
        cat $CALM $E/killed.vlog $CALM | method - Cart.total
        cat $CALM $CALM | export --format=trace -
        cat $CALM $CALM | diff --top=1 - $CALM
        cat $E/client.vlog $E/killed.vlog $E/client.vlog | doctor -
        cat $THREADS $THREADS | metrics --metric=Compil -
        cat $E/killed.vlog $E/killed.vlog | profile-html - -
        profile-html wonka/joined/two-dumps.txt {OUT,-}
    """,
    "hotspot": """
        comptime --top=2 {$PRINT,$XLOG,$XML,$H/huge-25.xml.gz}
        comptime --format={json,csv} --top=1 $XML
        comptime --top=1 --timeline=1s --by=class {$PRINT,$XML}
        doctor {$PRINT,$XLOG,$XML}
        doctor $H/{storm-recompile-21-print,crash-abort-17-hs_err}.log.gz
        diff --top=2 {$XML $H/huge-25.xml.gz,$XLOG $PRINT}
        metrics --summary=complete --depth=1 $XML
    """,
    "hotspot-methods": """
        method {$PRINT,$XLOG,$XML} demo
        method --format=json $XML Tax.rate
        method --{deoptimized,interpreted,in-flight,exclude --recompiled} {$PRINT,$XML}
        method --address=0x7f0000004010 $XML
        inline {--reasons,--top=3} {$PRINT,$XML}
        inline --reasons --format={json,csv} $XML
        inline {$PRINT,$XLOG,$XML} demo.Tax::rate
        inline --format={text,csv} $XML Tax.table
        inline --tree --format={text,dot} {$PRINT,$XML} Cart::add
    """,
    "hotspot-export": """
        export {$PRINT,$XLOG,$XML}
        export --format={trace,folded,perf-map} $XML
        export --format=trace $XLOG
        cat $XLOG $XLOG | export --kind=compile_end -
        cat $XML $XML | export --kind=compile_end,trap -
    """,
    "operations": """
        export --format={jsonl,trace} $PODS
        {doctor,doctor --each,comptime --each --top=1} $PODS
        method $PODS demo
        {comptime --top=1,doctor} --format={markdown,prometheus} {$TROUBLED,$XML}
        diff --format=markdown --top=2 {$E/default $E/hot,$CALM $TROUBLED}
        doctor --format={text,markdown} $E
        comptime --each --top=2 --sort=failures $E
    """,
    "site-hotspot": "profile-html --top=3 $XML OUT",
    "site-fleet": """
        profile-html --top=2 $PODS OUT
        diff --format=html --top=2 $E/default $E/hot
    """,
    "export-shapes": """
        export --format=csv $SHAPES
        export $C/messages.vlog
    """,
    "site-openj9": "profile-html --top=3 $TOMCAT OUT",
    "site-openj9-troubled": "profile-html --top=4 $TROUBLED OUT",
    "site-openj9-untimed": "profile-html $E/untimed.vlog -",
    "site-wonka": "profile-html --top=3 wonka/small.txt OUT",
    "site-wonka-compiled": "profile-html wonka/handmade.txt -",
    "site-graal": """
        profile-html $THREADS OUT
        profile-html --top=3 $JDK11-run1-compilations.csv OUT/one.html
    """,
}

# These are copied from the source, and hold no result.
SCRIPTS = ["page", "figures", "tables", "search", "icicle", "terms", "compiles", "marks", "tracks",
           "gestures", "timeline", "place"]
ASSETS = {name: "".join((ROOT / "libvlog/render/assets" / part).read_text() for part in parts)
          for name, parts in [("report.css", ["report.css"]),
                              ("report.js", [f"{script}.js" for script in SCRIPTS])]}


def choices(line):
    braces = re.search(r"\{([^{}]*,[^{}]*)\}", line)
    if not braces:
        return [line]
    return [result for choice in braces[1].split(",")
            for result in choices(line[:braces.start()] + choice + line[braces.end():])]


def commands(name):
    text = re.sub(r"\$([A-Z][A-Z0-9]*)", lambda match: LOGS[match[1]], CASES[name])
    return [result for line in text.strip().split("\n") for result in choices(line.strip())]


def listing(folder):
    """Lines that all pages share are shown on the first page only."""
    files = {path.name: [] if path.name in ASSETS else path.read_bytes().decode().splitlines(True)
             for path in sorted(folder.iterdir())}
    pages = [name for name in files if name.endswith(".html")]
    if pages:
        shared = set.intersection(*(set(files[name]) for name in pages))
        files.update({name: [row for row in files[name] if row not in shared]
                      for name in pages[1:]})
    return "".join(f"==> {name} <==\n" + "".join(rows) for name, rows in files.items())


def transcript(line):
    cat, pipe, call = line.rpartition(" | ")
    joined = b"".join((DATA / name).read_bytes() for name in cat.split()[1:])
    with tempfile.TemporaryDirectory() as folder:
        words = [re.sub("^OUT", folder, word) for word in shlex.split(call)]
        done = subprocess.run(command(*words), cwd=DATA, capture_output=True, timeout=600,
                              input=joined, env={**os.environ, "LC_ALL": "C.UTF-8"})
        text = f"$ {cat}{pipe}vlog-{call}\n" + done.stdout.decode()
        text += "".join(f"[stderr] {row}" for row in done.stderr.decode().splitlines(True))
        text += f"[exit {done.returncode}]\n" + listing(Path(folder))
    for name, content in ASSETS.items():
        text = text.replace(content, f"[{name}]")
    text = re.sub(r"libvlog \d+\.\d+\.\d+[\w.+-]*", "libvlog VERSION", text)
    # CSV's line ends are spelled out, so that git and editors cannot change them.
    return text.replace(folder, "OUT").replace("\r", "\\r")


def output(name):
    return "\n".join(map(transcript, commands(name)))


def update():
    for path in GOLDEN.glob("*.txt"):
        if path.stem not in CASES:
            path.unlink()
    for name in CASES:
        (GOLDEN / f"{name}.txt").write_bytes(output(name).encode())


class Golden(unittest.TestCase):
    def test_each_file_has_a_case_and_each_case_a_file(self):
        self.assertEqual({path.name for path in GOLDEN.iterdir()},
                         {"update", *(f"{name}.txt" for name in CASES)})

    def test_each_tool_has_a_case(self):
        used = {"vlog-" + line.split(" | ")[-1].split()[0]
                for name in CASES for line in commands(name)}
        self.assertEqual(used, set(TOOLS))

    def test_output_is_unchanged(self):
        for name in CASES:
            with self.subTest(name):
                expected = (GOLDEN / f"{name}.txt").read_bytes().decode()
                changes = list(difflib.unified_diff(
                    expected.split("\n"), output(name).split("\n"), f"{name}.txt", "now",
                    n=1, lineterm=""))
                if changes:
                    self.fail("\n".join(["if this is meant, run tests/golden/update",
                                         *changes[:60]]))


if __name__ == "__main__":
    update() if sys.argv[1:] == ["--update"] else unittest.main()
