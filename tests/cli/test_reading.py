"""Checks every key of every JSON document against an independent reading of the log.

A key that expected.py does not know is a failure, so a new key has to be worked out there.
"""

import json
import math
import re
import tempfile
from collections import Counter
from pathlib import Path

import expected
import reading
from expected import Unchecked, Unordered, grouped, of, total, values
from reading import ENDS
from support import DATA, JAVAC, KILLED, ODD_NAMES, TOMCAT, UNTIMED, ToolTest, text_of

SCRATCH = tempfile.TemporaryDirectory()


def tearDownModule():
    SCRATCH.cleanup()


def files(pattern):
    found = sorted(DATA.glob(pattern))
    assert found, f"no file matches {pattern}"
    return found


class Log:
    def __init__(self, path, read=reading.openj9):
        text = text_of(path)
        self.path, self.lines = str(path), text.count(b"\n")
        self.events = [{**event, "path": self.path} for event in read(text)]


def without_cut_names(path):
    copy = Path(SCRATCH.name, path.stem)
    kept, cut = [], False
    for line in text_of(path).splitlines(True):
        if b") Compiling " in line:
            cut = b"demo/Long" in line or len(line) > 600
        if not cut or line.startswith(b"#PERF"):
            kept.append(line)
    copy.write_bytes(b"".join(kept))
    return copy


SMALL = {path.stem: Log(path) for path in [
    *files("openj9/excerpts/*.vlog"),
    *(DATA / f"openj9/constructed/{name}.vlog" for name in ["troubled", "calm", "heartbeat"])]}
WHOLE = [Log(path) for path in [TOMCAT, JAVAC, KILLED, UNTIMED, without_cut_names(ODD_NAMES)]]
LOGS = [*SMALL.values(), *WHOLE]
INLINING = [log for log in LOGS if of(log.events, "inline_block")]
WONKA = [Log(path, reading.wonka) for path in files("wonka/*.txt")]
TREES = [Log(path, reading.graal) for name in ["thread.txt", "thread.csv", "thread.filter.txt"]
         for path in files(f"graal/small/{name}")]
TOTALS = [Log(path, reading.graal) for pattern in ["*-aggregated.*", "*-compilations.csv"]
          for path in files(f"graal/jdk11/{pattern}")]


def differences(got, want, where=""):
    if want is Unchecked:
        if not got:
            yield f"{where}: empty"
    elif isinstance(want, dict) and isinstance(got, dict):
        for key in sorted(got.keys() ^ want.keys()):
            yield f"{where}.{key}: " + ("unknown to the test" if key in got else "missing")
        for key in got.keys() & want.keys():
            yield from differences(got[key], want[key], f"{where}.{key}")
    elif isinstance(want, list) and isinstance(got, list):
        if isinstance(want, Unordered):
            def identity(row):
                return [str(row.get(key)) for key in
                        ["name", "method", "root", "callee", "setting", "scope", "line", "id"]]
            got, want = sorted(got, key=identity), sorted(want, key=identity)
        if len(got) != len(want):
            yield f"{where}: {len(got)} items, not {len(want)}"
        for n, (one, other) in enumerate(zip(got, want)):
            # Equal rows need no walk, unless one has 1 for true.
            if not isinstance(one, dict) or one != other or any(
                    isinstance(one[key], bool) != isinstance(other[key], bool) for key in one):
                yield from differences(one, other, f"{where}[{n}]")
    elif isinstance(want, float) and isinstance(got, (int, float)):
        if not math.isclose(got, want, rel_tol=1e-9):
            yield f"{where}: {got}, not {want}"
    elif got != want or isinstance(got, bool) != isinstance(want, bool):
        yield f"{where}: {got!r}, not {want!r}"


class ReadingTest(ToolTest):
    def same(self, got, want, *about):
        found = list(differences(got, want))
        with self.subTest(about=" ".join(Path(getattr(x, "path", x)).name for x in about)):
            if found:
                self.fail("\n".join([f"{len(found)} differences", *found[:8]]))

    def descending(self, numbers):
        self.assertEqual(numbers, sorted(numbers, reverse=True))


class EveryKey(ReadingTest):
    def test_events(self):
        for log in LOGS + WONKA:
            want = [{key: value for key, value in event.items()
                     if value != [] and (key, event["kind"]) != ("text", "unrecognized")}
                    for event in log.events]
            self.same(self.events(log.path), want, log)

    def test_graal_events(self):
        for log in TREES + TOTALS:
            want = [{key: event[key] for key in event.keys() - {"scopes"}} for event in log.events]
            self.same(self.events("--kind=metric", log.path), want, log)

    def test_comptime_with_a_timeline(self):
        for log in LOGS:
            want = {**expected.comptime([log]), "timeline": expected.timeline(log.events, 700000)}
            self.same(self.json("comptime", "--timeline=700ms", log.path), want, log)

    def test_comptime_of_several_logs(self):
        logs = [SMALL[name] for name in ["tomcat", "troubled", "client", "untimed", "server"]]
        got = self.json("comptime", "--top=2", "--slow=91ms", *(log.path for log in logs))
        self.same(got, expected.comptime(logs, top=2, slow_us=91000))

    def test_groups(self):
        for log in LOGS:
            rest = expected.comptime([log])
            for by in ["method", "class", "package", "thread"]:
                self.same(self.json("comptime", f"--by={by}", log.path),
                          {**rest, "groups": expected.groups(log.events, by)}, log, by)

    def test_order_of_groups(self):
        for sort, keys in {"time": ["total_us", "failed_us"], "count": ["compiled", "failed"],
                           "max": ["max_us"], "size": ["code_bytes"],
                           "failures": ["failed"]}.items():
            rows = self.json("comptime", "--by=package", f"--sort={sort}", TOMCAT)["groups"]
            self.descending([sum(row[key] for key in keys) for row in rows])

    def test_methods(self):
        for log in LOGS:
            self.same(self.json("method", "--regex", log.path, "."),
                      {"schema": 1, "methods": expected.methods(log.events)}, log)

    def test_lists_of_methods(self):
        def loads(row):
            return "".join("L" if one["level"] == "AOT load" else "c"
                           for one in row["attempts"] if one["succeeded"])

        lists = {"interpreted": lambda row: row["fate"] in ("interpreted", "excluded"),
                 "recompiled": lambda row: "c" in loads(row)[1:],
                 "profiling": lambda row: row["fate"] == "still_profiling",
                 "aot-recompiled": lambda row: "Lc" in loads(row),
                 "aot-not-recompiled": lambda row: loads(row).endswith("L")}
        for log in [SMALL["troubled"], SMALL["code-cache-full"], WHOLE[0]]:
            rows = expected.methods(log.events)
            for name, wanted in lists.items():
                self.same(self.json("method", f"--{name}", log.path),
                          {"schema": 1, "methods": list(filter(wanted, rows))}, log, name)

    def test_address(self):
        log = SMALL["troubled"]
        rows = expected.methods(log.events)
        for body in of(log.events, "compile_end"):
            want = {**rows[body["method_id"]], "address_line": body["line"]}
            self.same(self.json("method", "--address=" + body["code_start"], log.path),
                      {"schema": 1, "methods": [want]})

    def test_inlining(self):
        self.assertGreater(len(INLINING), 4)
        for log in INLINING:
            bodies, sites = expected.inlining(log.events)
            self.same(self.json("inline", "--regex", log.path, "."),
                      {"schema": 1, "sites": sites, "totals": expected.outcomes(sites)}, log)
            self.same(self.json("inline", "--tree", "--regex", log.path, "."),
                      {"schema": 1, "bodies": bodies}, log)
            callees = [{"method": name, **expected.outcomes(some),
                        "bytecode_bytes": expected.most(some, "bytecode_bytes")}
                       for name, some in grouped(sites, lambda site: site["callee"]).items()]
            counts = expected.outcomes(sites)
            roll_ups = {key: Unordered(
                {"name": name, **expected.outcomes(some)} for name, some in grouped(
                    sites, lambda site: group({"method": site["callee"]}) or "(default package)"
                ).items()) for key, group in [("classes", expected.class_of),
                                              ("packages", expected.package_of)]}
            got = self.json("inline", "--top=0", log.path)
            self.same(got, {
                **roll_ups, "reasons": [], "inlining": {
                    "inlined": counts["inlined"], "called": counts["called"], "reasons": {}},
                "schema": 1, "most_inlined": Unordered(row for row in callees if row["inlined"]),
                "most_called": Unordered(row for row in callees if row["called"]),
                "largest_bodies": Unordered({key: body[key] for key in body.keys() - {"nodes"}}
                                            for body in bodies if body["inlined"])}, log)
            for ranking, key in [("most_inlined", "inlined"), ("most_called", "called"),
                                 ("largest_bodies", "inlined_bytecode_bytes")]:
                self.descending(values(got[ranking], key))

    def test_metrics_of_compiles(self):
        for log in LOGS:
            for scoping, kind in [("class", "name"), ("class", "complete"), ("level", "thread"),
                                  ("level", "partial")]:
                self.same(self.json("metrics", f"--summary={kind}", f"--scope={scoping}", log.path),
                          expected.metrics(expected.compile_metrics(log.events, scoping), kind),
                          log, kind)

    def test_metrics_of_graal(self):
        for log in TREES + TOTALS:
            for kind in ["name", "partial", "complete", "thread"] if log in TREES else ["name"]:
                self.same(self.json("metrics", f"--summary={kind}", log.path),
                          expected.metrics(log.events, kind), log, kind)

    def test_top_metrics(self):
        for log, kind, key in [(TREES[0], "thread", "scope"), (TOTALS[-1], "name", "method")]:
            name = "CanonicalizedNodes"
            rows = [event for event in log.events if event["name"] == name and event["value"]]
            got = self.json("metrics", f"--summary={kind}", "--top=0", f"--metric={name}", log.path)
            self.same(got, {"schema": 1, "summary": kind, "warning": None, "top": Unordered(
                {"scope": scope, "metric": name, **expected.amount(some)}
                for scope, some in grouped(rows, lambda event: event[key]).items())}, log)
            self.descending(values(got["top"], "value"))

    def test_diff(self):
        default, hot = ([Log(path) for path in files(f"openj9/excerpts/{side}/*")]
                        for side in ["default", "hot"])
        pairs = [("troubled", "calm"), ("javac-inlining", "h2-inlining"), ("tomcat", "killed"),
                 ("scratch-limit", "code-cache-full")]
        for a, b in [(default, hot), (hot, default), (default, hot[:1]),
                     *(([SMALL[x]], [SMALL[y]]) for x, y in pairs)]:
            got = self.json("diff", *(Path(side[0].path).parent if side[1:] else side[0].path
                                      for side in (a, b)))
            found = [self.json("doctor", "--fail-on=never", *(log.path for log in side))["findings"]
                     for side in (a, b)]
            # No callee has grown between these.
            lost = [] if a[0] in (SMALL["troubled"], SMALL["javac-inlining"]) else None
            self.same(got, {**expected.diff(a, b, expected.new_in_b(*found)), "lost": lost,
                            "gained": lost, "gone_findings": expected.gone_in_b(*found)},
                      a[0], b[0])
            for key in ["time_changes", "size_changes"]:
                self.descending([abs(row["change"]) for row in got[key]])
            for key in ["only_in_a", "only_in_b"]:
                self.descending(values(got[key], "total_us"))

    def test_diff_of_graal(self):
        sides = [[{event["name"]: expected.amount([event])["value"] for event in log.events}]
                 for log in TOTALS[:2]]
        lists = ["only_in_a", "only_in_b", "final_levels", "time_changes", "size_changes",
                 "inlining", "settings", "new_findings"]
        self.same(self.json("diff", TOTALS[0].path, TOTALS[1].path),
                  {"schema": 1, "runs": {"a": 1, "b": 1}, "levels": {}, "failures": {},
                   "lost": None, "gained": None, "gone_findings": [],
                   "metrics": expected.comparisons(*sides, missing=None),
                   **{key: [] for key in lists}, "totals": dict.fromkeys(lists, 0)})

    def test_trace(self):
        for log in LOGS:
            trace = json.loads(self.tool("export", "--format=trace", log.path).out)
            found = [event for event in trace["traceEvents"] if event.get("cat") == "finding"]
            self.assertEqual(
                [(event["ph"], event["name"]) for event in found],
                [(phase, finding["id"]) for finding in
                 self.json("doctor", "--fail-on=never", log.path)["findings"] for phase in "be"])
            trace["traceEvents"] = [event for event in trace["traceEvents"] if event not in found]
            self.same(trace, expected.trace(log), log)

    def test_evidence_of_findings(self):
        seen = set()
        for log in LOGS:
            evidence = expected.evidence(log.events)
            got = self.json("doctor", "--fail-on=never", log.path)
            want = []
            # test_dumps.py has what the options tell, and what is advised or left unchecked.
            del got["not_checked"]
            got["findings"] = [{key: value for key, value in finding.items() if key != "options"}
                               for finding in got["findings"] if finding["id"] != "jit-restricted"]
            for finding in got["findings"]:
                name = finding["id"]
                some = evidence[name]
                seen.add(name)
                time = sum(values(some, "duration_us")) or None
                if name in ("left-interpreted", "recompile-loop"):
                    named = values(some, "method")
                    time = total([e for e in log.events if e.get("method") in named], "duration_us")
                elif name == "stuck-profiling":
                    time = sum(expected.most(log.events, "time_us") - e["time_us"] for e in some)
                want.append({
                    **dict.fromkeys(["severity", "message", "cause", "advice"], Unchecked),
                    "id": name, "path": log.path, "stream": None, "count": len(some),
                    "lines": values(some, "line")[:10], "first_us": some[0].get("time_us"),
                    "methods": list(dict.fromkeys(values(some, "method")))[:5],
                    "total_us": time})
                if name == "jitserver-lost":
                    back = [event for event in log.events if event.get("name") == "connected"]
                    want[-1]["outages"] = [
                        {"line": lost["line"], "from_us": lost["time_us"], "to_us": next(
                            (e["time_us"] for e in back if e["line"] > lost["line"]), None)}
                        for lost in some]
            self.same(got, {"schema": 1, "findings": want}, log)
        self.assertEqual(seen, set(evidence))


class Agreement(ReadingTest):
    """Tools that show the same fact show the same figure."""

    def folded(self, *arguments):
        stacks = Counter()
        for line in self.tool("export", "--format=folded", *arguments).out.splitlines():
            stack, _, time = line.rpartition(" ")
            stacks[stack] += int(time)
        return stacks

    def test_compiles_and_their_time(self):
        for log in [WHOLE[0], *(SMALL[name] for name in ["troubled", "client", "javac-inlining"])]:
            summary = self.total(log.path)
            want = {key: summary[key] for key in ["compiled", "total_us", "failed", "failed_us"]}
            tries = [one for row in self.json("method", "--regex", log.path, ".")["methods"]
                     for one in row["attempts"] + row["extra_bodies"]]
            trace = json.loads(self.tool("export", "--format=trace", log.path).out)["traceEvents"]
            ends = self.events("--kind=" + ",".join(ENDS), log.path)
            for tool, rows, key, failed in [
                    ("method", tries, "duration_us", lambda row: row["failure"]),
                    ("export", ends, "duration_us", lambda row: "failure" in row),
                    ("trace", trace, "dur", lambda row: row["cat"] == "failed")]:
                split = grouped([row for row in rows if row.get(key) is not None],
                                lambda row: bool(failed(row)))
                self.same({"compiled": len(split[False]), "total_us": total(split[False], key),
                           "failed": len(split[True]), "failed_us": total(split[True], key)},
                          want, log, tool)

            shown = self.json("metrics", log.path)["scopes"][0]["metrics"]
            names = zip(want, ["Compilations", "CompilationTime", "Failures", "FailureTime"])
            self.same({key: shown.get(name, {"value": 0})["value"] for key, name in names},
                      want, log, "metrics")
            compared = self.json("diff", log.path, log.path)["metrics"]
            self.same({key: row["a"] for key, row in compared.items()},
                      {key: summary[key] for key in compared}, log, "diff")

            by_level = Counter()
            for stack, time in self.folded(log.path).items():
                by_level[stack.rpartition(";")[2]] += time
            self.same(dict(by_level), {level: row["total_us"]
                                       for level, row in summary["levels"].items()}, log, "folded")

            page = self.tool("profile-html", log.path, "-").out
            cells = set(re.findall(r'data-v="(\d+)"', page))
            for row in summary["levels"].values():
                self.assertLessEqual({str(row[key]) for key in ["total_us", "p90_us", "max_us"]},
                                     cells)
            self.assertIn(f"Compiles{want['compiled']:,}", re.sub(r"<[^>]*>", "", page))

    def test_folded_profiles(self):
        for log in WONKA:
            # The same compiled method is printed under every loader that knows its class.
            rows = {row["method"] if row["method_kind"] == "C" else row["line"]:
                    row.get("self_us", 0) for row in of(log.events, "profile_method")}
            self.same(sum(self.folded(log.path).values()), sum(rows.values()), log)

    def test_folded_metrics(self):
        for log in TREES + TOTALS:
            flat = [event for event in log.events
                    if event["name"].endswith("_Flat") and event["unit"] == "ns"]
            self.same(sum(self.folded(log.path).values()), total(flat, "value") // 1000, log)
