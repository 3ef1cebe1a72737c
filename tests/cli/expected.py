"""The JSON documents that docs/output.md promises, worked out from the events of reading.py."""

import itertools
import re
import statistics
from collections import Counter, defaultdict

from reading import ENDS, is_extra

HEAT = ["AOT load", "no-opt", "cold", "warm", "hot", "very-hot", "scorching"]


class Unchecked:
    """Stands for a value, mostly prose, that only the golden files hold. It must be there."""


class Unordered(list):
    """Rows whose order is checked apart, as ties may fall either way."""


def of(events, *kinds):
    return [event for event in events if event["kind"] in kinds]


def values(events, key):
    return [event[key] for event in events if event.get(key) is not None]


def most(events, key, pick=max):
    return pick(values(events, key), default=None)


def total(events, key):
    """No events add up to 0; events that all lack the key add up to unknown."""
    return sum(values(events, key)) if values(events, key) or not events else None


def flagged(events, flag):
    return [event for event in events if flag in event["flags"]]


def grouped(events, key):
    groups = defaultdict(list)
    for event in events:
        groups[key(event)].append(event)
    return groups


def percent(part, whole):
    return 100 * part / whole if part is not None and whole else None


def level_of(event):
    return "JNI" if "jni" in event["flags"] else event["level"]


def heat(event):
    return HEAT.index(re.sub(r"^(AOT (?!load)(cache )?)?(profiled )?", "", event["level"]))


def wait(event):
    if "queue_time_us" in event:
        return max(event["queue_time_us"] - event["duration_us"], 0)


def class_of(event):
    return event["method"].split(".")[0]


def package_of(event):
    return re.sub(r"/0x[0-9a-f]+$", "", class_of(event)).rpartition("/")[0]


def own_bodies(events):
    return [event for event in of(events, "compile_end") if not is_extra(event)]


def spread(events):
    times = sorted(values(events, "duration_us"))

    def rank(p):
        return times[max(-(-len(times) * p // 100) - 1, 0)] if times else None

    return {"timed": len(times), "total_us": total(events, "duration_us"), "min_us": rank(0),
            "mean_us": sum(times) // len(times) if times else None, "p50_us": rank(50),
            "p90_us": rank(90), "p99_us": rank(99), "max_us": rank(100),
            "code_bytes": total(events, "code_bytes")}


def unambiguous(event):
    ended = event["kind"] in ENDS
    return {"start_time_us": event.get("start_time_us" if ended else "time_us"),
            "end_time_us": event.get("time_us") if ended else None,
            **{key: event.get(key) for key in ["scratch_used_bytes", "scratch_reserved_bytes"]}}


def summary(logs, top=5, slow_us=10**6):
    events = [event for log in logs for event in log.events]
    good, bad, attempts = of(events, ENDS[0]), of(events, ENDS[1]), of(events, *ENDS)
    waits = [wait(event) for event in good if wait(event) is not None]
    upgrades = [event for event in good if event.get("reason") == "C"]
    bodies = grouped(own_bodies(events), lambda event: (event["path"], event["method_id"]))
    timed = sorted((event for event in attempts if "duration_us" in event),
                   key=lambda event: -event["duration_us"])
    slow = sum(event["duration_us"] > slow_us for event in timed)
    return {
        "complete": True, "since_start": None,
        "compiled": len(good), "failed": len(bad), "excluded": len(of(events, "compile_excluded")),
        **spread(good), "failed_us": total(bad, "duration_us"),
        "max_queue": most(attempts, "queue_size"),
        **{key: len(flagged(good, key)) for key in ["sync", "dlt", "remote", "deserialized"]},
        "gcr_bodies": len(flagged(good, "gcr")),
        "gcr_recompilations": sum(reason in "Gg" for reason in values(good, "reason")),
        "aot_loads": len(flagged(good, "aot_load")),
        "aot_loads_not_recompiled":
            sum(values(own, "level") == ["AOT load"] for own in bodies.values()),
        "aot_loads_kept": sum(own[-1]["level"] == "AOT load" for own in bodies.values()),
        "upgrades_from_aot": len(flagged(upgrades, "replaces_load")),
        "upgrades_from_jit": len(upgrades) - len(flagged(upgrades, "replaces_load")),
        "slow": slow if timed or not good else None, "wait_us": sum(waits) if waits else None,
        "max_wait_us": max(waits, default=None),
        "peak_scratch_bytes": most(attempts, "scratch_used_bytes"),
        "peak_scratch_reserved_bytes": most(attempts, "scratch_reserved_bytes"),
        "min_free_memory_bytes": most(events, "free_memory_bytes", min),
        "max_jvm_cpu_percent": most(good, "jvm_cpu_percent"),
        "thread_cpu_us": most(events, "cpu_us") and total(events, "cpu_us"),
        "startup_end_us": most([e for e in events if e.get("state") == "NOT_STARTUP"], "time_us",
                               min),
        "end_time_us": most(events, "time_us"),
        "last_clock_ms": max((ms for log in logs for ms in values(log.events, "clock_ms")[-1:]),
                             default=None),
        "overflowed": [], "vm": "openj9", "osr": len(flagged(good, "dlt")), "failures_logged": True,
        **dict.fromkeys(["invalidated", "traps", "deoptimizations", "warm_90_us", "warm_99_us"]),
        "levels": {level: {"count": len(some), **spread(some), "share_percent":
                           percent(total(some, "duration_us"), total(good, "duration_us"))}
                   for level, some in grouped(good, level_of).items()},
        "failures": {reason: {"count": len(some), "total_us": total(some, "duration_us"),
                              "per_log": len(some) / len(logs)}
                     for reason, some in grouped(bad, lambda event: event["failure"]).items()},
        "recompilations": dict(Counter(values(good, "reason"))),
        "slowest": [{**{key: event.get(key) for key in ["duration_us", "failure", "path",
                                                        "bytecode_bytes", "time_us", "line",
                                                        "method"]},
                     "slow": event["duration_us"] > slow_us, "succeeded": "failure" not in event,
                     "sync": "sync" in event["flags"], "level": level_of(event),
                     "scratch_bytes": event.get("scratch_used_bytes"), **unambiguous(event)}
                    for event in timed[:max(top, slow)]],
        "lines": {"total": sum(log.lines for log in logs), "damaged": 0,
                  "unrecognized": len(of(events, "unrecognized"))},
    }


def comptime(logs, **options):
    each = [{"path": log.path, "stream": None, **summary([log], **options)} for log in logs]
    across = {key: values(each, key) for key in ["compiled", "total_us", "failed", "code_bytes",
                                                 "max_queue", "gcr_recompilations", "sync", "dlt"]}
    across["total_us"] = [one["total_us"] for one in each if one["timed"] or not one["compiled"]]
    return {"schema": 1, "logs": each, "total": summary(logs, **options),
            "across_logs": {key: {name: f(known) if known else None for name, f in
                                  [("sum", sum), ("min", min), ("mean", statistics.mean),
                                   ("max", max)]} for key, known in across.items()}}


def effort(events):
    good, bad = of(events, ENDS[0]), of(events, ENDS[1])
    return {"compiled": len(good), "total_us": total(good, "duration_us"), "failed": len(bad),
            "failed_us": total(bad, "duration_us"), "code_bytes": total(good, "code_bytes")}


def groups(events, by):
    name = {"method": lambda event: event["method"], "class": class_of,
            "package": lambda event: package_of(event) or "(default package)",
            "thread": lambda event: str(event["thread"])}[by]
    attempts = of(events, *ENDS)
    whole = total(attempts, "duration_us")
    return Unordered({"name": key, **effort(some), "max_us": most(some, "duration_us"),
                      "share_percent": percent(total(some, "duration_us"), whole)}
                     for key, some in grouped(attempts, name).items())


def timeline(events, width):
    levels = set(map(level_of, of(events, "compile_end")))
    shown = of(events, *ENDS, "compile_start", "state_change")
    buckets = grouped(shown, lambda event: event["time_us"] // width if "time_us" in event else -1)
    rows, first = [], min(buckets.keys() - {-1}, default=0)
    for n in [*range(first, max(buckets) + 1), *[-1] * (-1 in buckets)]:
        some = buckets[n]
        row = {"start_us": n * width if n >= 0 else None,
               "end_us": (n + 1) * width if n >= 0 else None, **effort(some),
               "max_queue": most(of(some, *ENDS), "queue_size"),
               "max_jvm_cpu_percent": most(some, "jvm_cpu_percent"),
               "min_free_memory_bytes": most(some, "free_memory_bytes", min)}
        by_level = grouped(of(some, "compile_end"), level_of)
        for level in levels:
            row[f"count:{level}"] = len(by_level[level])
            row[f"total_us:{level}"] = total(by_level[level], "duration_us")
        rows.append(row)
    return rows


def recovery(event, bodies):
    if "failure" not in event or is_extra(event):
        return None
    if not bodies or bodies[-1]["line"] < event["line"]:
        return "kept_older_body" if bodies else "no_body"
    return "lower_level" if 0 < heat(bodies[-1]) < heat(event) else "recovered"


def attempt(event, life):
    ended = event["kind"] in ENDS
    words = ["failed:", *filter(None, [event.get("failure"), event.get("failure_detail")])]
    return {**{key: event.get(key) for key in ["line", "level", "duration_us", "code_bytes",
                                               "code_start", "code_end", "thread", "reason",
                                               "failure", "failure_detail"]},
            "start_line": event.get("start_line") if ended else event["line"],
            "time_us": event.get("start_time_us", event.get("time_us")),
            "succeeded": "failure" not in event if ended else None, "wait_us": wait(event),
            "scratch_bytes": event.get("scratch_reserved_bytes"), **unambiguous(event),
            "recovery": recovery(event, own_bodies(life)),
            "flags": [flag for flag in event["flags"] if flag not in
                      ["aot", "aot_load", "profiled", "startup", "time_estimated"]],
            "compile_id": None, "reason_words": Unchecked if "reason" in event else None,
            "result": " ".join(words) if "failure" in event else "ok" if ended else "never ended"}


def methods(events):
    end, paired, rows = most(events, "time_us"), set(values(events, "start_line")), []
    known = [event for event in events if "method_id" in event]
    for life in grouped(known, lambda event: event["method_id"]).values():
        tries = [event for event in life if event["kind"] in ENDS
                 or event["kind"] == "compile_start" and event["line"] not in paired]
        own = [event for event in of(tries, *ENDS) if not is_extra(event)]
        bodies, gave_up = own_bodies(life), of(life, "interpreted", "compile_excluded")
        if bodies:
            since = bodies[-1]
            fate = ("still_profiling" if "profiled" in since["flags"]
                    else "compiled" if since is own[-1] else "kept_older_body")
        elif gave_up:
            since = gave_up[-1]
            excluded = flagged(gave_up, "filtered") or of(gave_up, "compile_excluded")
            fate = "excluded" if excluded else "interpreted"
        else:
            since, fate = (own[-1], "interpreted") if own else ({}, "no_body_yet")
        until = values(bodies, "time_us")[1:] + [end]
        rows.append({
            **{key: life[0][key] for key in ["method", "run", "line"]}, "fate": fate,
            "j9method": most(life, "j9method"),
            "fate_us": end - since["time_us"] if "time_us" in since else None,
            "final_level": bodies[-1]["level"] if bodies else None,
            "compiled": len(of(life, ENDS[0])), "failed": len(of(life, ENDS[1])),
            "total_us": total(life, "duration_us"),
            "profiling_us": sum(time - body["time_us"] for body, time in zip(bodies, until)
                                if "profiled" in body["flags"]),
            "last_failure": (values(life, "failure") or [None])[-1],
            "deoptimized": None, "traps": None, "stream": None, "setbacks": [],
            "attempts": [attempt(event, life) for event in tries if not is_extra(event)],
            "extra_bodies": [attempt(event, life) for event in tries if is_extra(event)]})
    return rows


def inlining(events):
    """The bodies with their nodes, and the sites."""
    bodies, sites = [], []
    lines = grouped(of(events, "inlined", "called", "cold_called"), lambda e: e["start_line"])
    ends = grouped(of(events, *ENDS), lambda event: event["method"])
    for head in of(events, "inline_block"):
        end = next((e for e in ends[head["method"]] if e["line"] > head["line"]), {})
        block = lines[head["line"]]
        inlined, children = of(block, "inlined"), defaultdict(list)

        def place(event):
            return event["caller_hash"], event.get("bci")

        for event in block:
            # A call names its caller only by a hash. A guard's cold call lies beside its inline.
            copies = [-1] * (event["caller_hash"] == head["body_hash"]) + [
                other["site"] for other in inlined if other["callee_hash"] == event["caller_hash"]]
            other = {"inlined": "cold_called", "cold_called": "inlined"}.get(event["kind"])
            guard = next((e for e in of(block, other) if place(e) == place(event)), {})
            parent = event.get("parent_site", guard.get("parent_site", (copies or [None])[0]))
            chain, above = [], parent
            while above not in (-1, None):
                chain.insert(0, inlined[above]["method"])
                above = inlined[above]["parent_site"]
            row = {"line": event["line"], "outcome": event["kind"], "guarded": bool(guard),
                   "bci": event.get("bci"), "bytecode_bytes": event.get("bytecode_bytes"),
                   "callee": event["method"],
                   "caller": None if parent is None else (chain or [head["method"]])[-1]}
            sites.append({**row, "level": end.get("level"), "root": head["method"], "chain": chain,
                          "caller_copies": 1 if "site" in event else len(copies),
                          "guard_line": guard.get("line"),
                          **dict.fromkeys(["reason", "compiler", "meaning", "limit", "option"])})
            children[-1 if parent is None else parent].append(
                {**row, "depth": len(chain) + 1, "site": event.get("site"), "parent_site": parent,
                 "reason": None})

        def walk(site):
            return [node for child in children[site] for node in
                    [child, *(walk(child["site"]) if child["site"] is not None else [])]]

        bodies.append({"method": head["method"], "line": head["line"], "level": end.get("level"),
                       "end_line": end.get("line"), "code_start": head["code_start"],
                       "succeeded": "failure" not in end if end else None,
                       "code_bytes": end.get("code_bytes"), "announced": head["inlined_count"],
                       "inlined": len(inlined), "nodes": walk(-1),
                       "inlined_bytecode_bytes": total(inlined, "bytecode_bytes")})
    return bodies, sites


def outcomes(sites):
    return {key: values(sites, "outcome").count(key)
            for key in ["inlined", "called", "cold_called"]}


def compile_metrics(events, scoping):
    """An OpenJ9 log as the metrics of reading.graal()."""
    for event in of(events, *ENDS):
        inner = [level_of(event)] if scoping == "level" else [
            package_of(event) or "(default package)",
            class_of(event).removeprefix(package_of(event) + "/")]
        time = event["duration_us"] * 1000 if "duration_us" in event else None
        amounts = [("Failures", 1, "count"), ("FailureTime", time, "ns")] if "failure" in event \
            else [("Compilations", 1, "count"), ("CompilationTime", time, "ns"),
                  ("CodeSize", event.get("code_bytes"), "bytes"),
                  ("Bytecodes", event["bytecode_bytes"], "count")]
        for name, value, unit in [*amounts,
                                  ("ScratchMemory", event.get("scratch_reserved_bytes"), "bytes")]:
            if value:
                yield {"scopes": [f"JIT Compilation Thread-{event['thread']:03}", *inner],
                       "name": name, "value": value, "unit": unit}


def metrics(rows, kind):
    def scopes(rows):
        return Unordered(
            {"name": name, "scopes": scopes([(path[1:], row) for path, row in some if path[1:]]),
             "metrics": {metric: amount(same) for metric, same in grouped(
                 [row for path, row in some if not path[1:]], lambda row: row["name"]).items()}}
            for name, some in grouped(rows, lambda pair: pair[0][0]).items())

    path = {"name": lambda row: ["Summary"], "thread": lambda row: row["scopes"],
            "partial": lambda row: ["Global", row["scopes"][-1]],
            "complete": lambda row: ["Global", *row["scopes"][1:]]}[kind]
    return {"schema": 1, "summary": kind, "warning": None,
            "scopes": scopes([(path(row), row) for row in rows if row["value"]])}


def amount(rows):
    value, unit = total(rows, "value"), rows[0]["unit"]
    if unit == "ns":
        value, unit = value // 1000, "us"
    return {"value": value, "unit": unit}


def p_value(a, b):
    """Mann-Whitney's, by trying every way to deal the runs to the sides."""
    both = a + b
    ranks = [sum(y < x for y in both) + (both.count(x) + 1) / 2 for x in both]
    sums = [sum(some) for some in itertools.combinations(ranks, len(a))]
    seen = sum(ranks[:len(a)])
    return min(1, 2 * min(sum(s <= seen for s in sums), sum(s >= seen for s in sums)) / len(sums))


def comparison(a, b):
    row = {"change_percent": None, "p_value": None, "significant": None}
    a, b = ([x for x in runs if x is not None] for runs in (a, b))
    for side, runs in [("a", a), ("b", b)]:
        row[side] = middle = statistics.median(runs) if runs else None
        row[f"{side}_spread_percent"] = None
        if len(runs) > 1:
            furthest = max(abs(x - middle) for x in runs)
            row[f"{side}_spread_percent"] = furthest and percent(furthest, middle)
    if a and b:
        row["change_percent"] = (row["b"] - row["a"]) and percent(row["b"] - row["a"], row["a"])
    if min(len(a), len(b)) >= 4:
        row.update(p_value=p_value(a, b), significant=p_value(a, b) < 0.05)
    return row


def comparisons(a, b, missing=0):
    """a and b hold a dict of figures for each run."""
    return {key: comparison(*([run.get(key, missing) for run in side] for side in (a, b)))
            for key in set().union(*a, *b)}


def is_level_change(a, b):
    """A load is the code that an AOT compile stored."""
    return a != b and not ("AOT load" in (a, b) and a[:4] == b[:4])


def agreed(runs, key):
    seen = {run.get(key) for run in runs}
    return seen.pop() if len(seen) == 1 else None


def new_in_b(a, b):
    """Each side is the doctor's findings for all of its runs."""
    rank = ["info", "warning", "error"].index
    rows = []
    for name, found in grouped(b, lambda finding: finding["id"]).items():
        worst = max(found, key=lambda finding: rank(finding["severity"]))
        if all(rank(old["severity"]) < rank(worst["severity"]) for old in a if old["id"] == name):
            rows.append({"runs": len(found),
                         **{key: worst[key] for key in ["id", "severity", "message"]}})
    return rows


def diff(a, b, new_findings):
    def each(f):
        return [[f(log) for log in side] for side in (a, b)]

    def by_name(events):
        return grouped(events, lambda event: re.sub(r"\$\$Lambda\$\d+/0x\w+", "$$Lambda$*/*",
                                                    event["method"])).items()

    def decisions(log):
        sites = of(log.events, "called") + of(log.events, "inlined")
        return {(event["root"], event["method"]): event["kind"] for event in sites}

    def settings(log):
        given = [event["text"] for event in log.events if event.get("name") == "jit_options"]
        facts = {"cpu_entitlement": "CPU entitlement", "jvm_level": "JVM level",
                 "jit_level": "JIT level", "platform": "platform", "processors": "processors"}
        return {*("-Xjit:" + option for text in given for option in text.split(",")
                  if not option.startswith("vlog=")),
                *(f"{facts[event['name']]} {event['text']}" for event in log.events
                  if event.get("name") in facts)}

    def mean(runs, name):
        known = values(runs, name)
        return sum(known) // len(known) if known else None

    def changes(runs):
        rows = [(name, mean(runs[0], name), mean(runs[1], name)) for name in names]
        return [{"method": name, "a": x, "b": y, "change": y - x} for name, x, y in rows
                if None not in (x, y) and x != y]

    def only(side):
        compiled = {name for log in (a, b)[side] for name, _ in by_name(of(log.events, ENDS[0]))}
        return [{"method": name, "level": agreed(levels[side], name) or (
                     "(loop or thunk)" if name in compiled else "(interpreted)"),
                 "total_us": mean(times[side], name)} for name in names
                if all(name in run for run in times[side])
                and not any(name in run for run in times[1 - side])]

    summaries = {log.path: summary([log]) for log in a + b}
    keys = ["compiled", "total_us", "failed", "failed_us", "p50_us", "p90_us", "p99_us", "max_us",
            "code_bytes", "max_queue", "wait_us", "peak_scratch_bytes", "aot_loads", "sync", "dlt",
            "remote", "thread_cpu_us", "startup_end_us"]
    times = each(lambda log: {name: total(of(some, ENDS[0]) or [{}], "duration_us")
                              for name, some in by_name(of(log.events, *ENDS))})
    levels, sizes = (each(lambda log: {name: some[-1].get(key)
                                       for name, some in by_name(own_bodies(log.events))})
                     for key in ["level", "code_bytes"])
    names, inlines = set().union(*times[0], *times[1]), each(decisions)
    options = [set().union(*side) for side in each(settings)]
    lists = {
        "only_in_a": only(0), "only_in_b": only(1),
        "final_levels": [{"method": name, "a": x, "b": y} for name in names
                         if (x := agreed(levels[0], name)) and (y := agreed(levels[1], name))
                         and is_level_change(x, y)],
        "time_changes": changes(times), "size_changes": changes(sizes),
        "inlining": [{"root": key[0], "callee": key[1], "a": x, "b": y} for key in inlines[0][0]
                     if (x := agreed(inlines[0], key)) and (y := agreed(inlines[1], key))
                     and x != y],
        "settings": [{"side": "ab"[side], "setting": setting, "runs": None}
                     for side in (0, 1)
                     for setting in options[side] - options[1 - side]]}
    return {
        "schema": 1, "runs": {"a": len(a), "b": len(b)},
        "metrics": comparisons(*each(lambda log: {key: summaries[log.path][key] for key in keys})),
        "levels": comparisons(*each(lambda log: {
            f"{key}:{level}": row[key] for level, row in summaries[log.path]["levels"].items()
            for key in ["count", "total_us"]})),
        "failures": comparisons(*each(lambda log: Counter(values(log.events, "failure")))),
        **{key: Unordered(rows) for key, rows in lists.items()},
        "new_findings": Unordered(new_findings),
        "totals": {key: len(rows) for key, rows in {**lists, "new_findings": new_findings}.items()}}


def trace(log):
    rows, free, counters = [], {}, {}

    def add(phase, name, time, tid=65537, **more):
        rows.append({"ph": phase, "name": name, "pid": 1, "tid": tid, "ts": time, **more})

    add("M", "process_name", 0, args={"name": log.path})
    for event in log.events:
        if event["kind"] in ENDS:
            tid = event["thread"] + 1
            if tid not in free:
                add("M", "thread_name", 0, tid, args={"name": f"Compile thread {tid - 1}"})
            start = max(free.get(tid, 0), event.get("start_time_us", 0))
            free[tid] = start + event.get("duration_us", 0)
            args = {key: event[key] for key in ["line", "level", "bytecode_bytes", "code_bytes",
                                                "queue_time_us", "scratch_used_bytes", "failure",
                                                "failure_detail", "reason"] if key in event}
            if "time_us" not in event:
                args["start"] = "unknown"
            length = {"dur": event["duration_us"]} if "duration_us" in event else {}
            add("X" if length else "i", event["method"], start, tid, **length, args=args,
                cat="failed" if "failure" in event else level_of(event))
        elif event.get("state") == "NOT_STARTUP":
            add("i", "Start-up ends", event["time_us"], s="p")
        elif event.get("name") in ("connected", "lost"):
            add("i", "JITServer " + event["name"], event["time_us"], s="p")
        elif event.get("name") == "caches_full":
            add("i", "Code cache full", event["time_us"], s="p")
        for key, name in [("queue_size", "Compile queue"), ("jvm_cpu_percent", "JVM CPU"),
                          ("free_memory_bytes", "Free memory"),
                          ("scratch_reserved_bytes", "Scratch memory")]:
            if key in event and "time_us" in event and counters.get(key) != event[key]:
                counters[key] = event[key]
                add("C", name, event["time_us"], args={key: event[key]})
    return {"displayTimeUnit": "ms", "traceEvents": rows}


def evidence(events):
    """By finding, the events that docs/doctor.md says it rests on."""
    def failures(word):
        return [event for event in events if word in event.get("failure", "")]

    def named(*names):
        return [event for event in events if event.get("name") in names]

    fates = methods(events)
    paired = set(values(events, "start_line"))
    given_up = {row["method"] for row in fates if row["fate"] == "interpreted"}
    return {
        "code-cache-full": named("caches_full"),
        "scratch-limit": failures("HeapLimitExceeded"),
        "too-complex": failures("ExcessiveComplexity"),
        "aot-load-failures": flagged(of(events, "compile_failure"), "aot_load"),
        "left-interpreted": [e for e in of(events, "interpreted") if e["method"] in given_up],
        "recompile-loop": [e for e in of(events, "interpreted") if any(
            row["method"] == e["method"] and row["failed"] >= 4 for row in fates)],
        "stuck-profiling": [e for e in flagged(own_bodies(events), "profiled") if any(
            row["fate"] == "still_profiling" and row["attempts"][-1]["line"] == e["line"]
            for row in fates)],
        "slow-compile": [e for e in of(events, *ENDS) if e.get("duration_us", 0) >= 10**6],
        "sync-stall": [e for e in flagged(events, "sync") if e.get("queue_time_us", 0) >= 10**5],
        "queue-backlog": [{"line": e["line"], "time_us": e["time_us"]}
                          for e in of(events, *ENDS) if e["queue_size"] >= 5000],
        "jitserver-lost": named("lost"),
        "jitserver-overloaded": [e for e in named("server_queue") if e["queue_size"]],
        "ended-mid-compile": [e for e in of(events, "compile_start") if e["line"] not in paired],
        "untimed-log": [e for e in of(events, "compile_end") if "duration_us" not in e],
    }


def gone_in_b(a, b):
    """Of two lists of findings, which have at most one with an id for each run."""
    ids = {f["id"] for f in a if f["severity"] != "info"} - {f["id"] for f in b}
    return Unordered(
        {"id": name, "runs": sum(f["id"] == name for f in a),
         "severity": min(f["severity"] for f in a if f["id"] == name and f["severity"] != "info")}
        for name in ids)
