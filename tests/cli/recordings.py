"""Writes small JFR recordings and hsperfdata files, for tests that spell out their input."""

import struct

# name: its fields, each "name:type", with * for a key into the type's pool and [] for an array
TYPES = {
    "long": "",
    "boolean": "",
    "java.lang.String": "",
    "Symbol": "string:java.lang.String",
    "Class": "name:Symbol*",
    "Method": "type:Class* name:Symbol* descriptor:Symbol*",
    "Frame": "method:Method* lineNumber:long type:Symbol*",
    "StackTrace": "frames:Frame[]",
    "jdk.ActiveSetting": "startTime:long id:long name:java.lang.String value:java.lang.String",
    "jdk.JVMInformation": "startTime:long jvmArguments:java.lang.String jvmStartTime:long pid:long",
    "jdk.Compilation": "startTime:long duration:long compileId:long "
    "method:Method* compileLevel:long succeded:boolean",
    "jdk.CompilationFailure": "startTime:long failureMessage:java.lang.String compileId:long",
    "jdk.Deoptimization": "startTime:long compileId:long method:Method* "
    "lineNumber:long reason:Symbol* action:Symbol*",
    "jdk.CompilerStatistics": "startTime:long compileCount:long bailoutCount:long "
    "totalTimeSpent:long",
    "jdk.ExecutionSample": "startTime:long stackTrace:StackTrace*",
}
IDS = {name: 10 + n for n, name in enumerate(TYPES)}
SYMBOLS = ["demo/A", "f", "g", "()V", "Interpreted", "JIT compiled", "null_check", "none"]
# Keys of the constants that every recording has.
F, G = 1, 2
F_INTERPRETED, G_COMPILED = 1, 2
START_MS = 1_700_000_000_000


def encode(*values):
    """Integers, texts, and bytes as they are."""
    out = b""
    for value in values:
        if isinstance(value, str):
            value = encode(3, len(value.encode())) + value.encode()
        if isinstance(value, bytes):
            out += value
            continue
        for _ in range(8):
            if value < 128:
                break
            out, value = out + bytes([value & 127 | 128]), value >> 7
        out += bytes([value])
    return out


def record(type_id, *values):
    body = encode(type_id, *values)
    size = len(body) + 4
    return (
        bytes([size & 127 | 128, size >> 7 & 127 | 128, size >> 14 & 127 | 128, size >> 21]) + body
    )


def event(name, *values):
    return record(IDS[f"jdk.{name}"], *values)


def metadata(types):
    strings = {}

    def element(name, attributes, children=()):
        def index(text):
            return strings.setdefault(str(text), len(strings))

        return encode(
            index(name),
            len(attributes),
            *(index(text) for pair in attributes.items() for text in pair),
            len(children),
            *children,
        )

    def field(text):
        name, kind = text.split(":")
        more = {"constantPool": "true"} if "*" in kind else {"dimension": 1} if "[" in kind else {}
        return element("field", {"name": name, "class": IDS[kind.rstrip("*[]")], **more})

    classes = [
        element("class", {"name": name, "id": IDS[name]}, [field(text) for text in fields.split()])
        for name, fields in types.items()
    ]
    root = element("root", {}, [element("metadata", {}, classes)])
    return record(0, 0, 0, 1, len(strings), *strings, root)


def constants(symbols):
    pools = {
        "Symbol": [[text] for text in symbols],
        "Class": [[1]],
        "Method": [[1, 2, 4], [1, 3, 4]],
        "StackTrace": [[1, F, 7, 5], [1, G, 9, 6]],
    }
    return record(
        1,
        0,
        0,
        0,
        0,
        len(pools),
        *(
            encode(
                IDS[name],
                len(values),
                *(encode(key, *value) for key, value in enumerate(values, 1)),
            )
            for name, values in pools.items()
        ),
    )


def chunk(*events, start_s=0, threshold="0 ms", pid=7, arguments="", types=TYPES, symbols=SYMBOLS):
    """A tick is a microsecond."""
    body = b"".join(
        [
            event("JVMInformation", 0, arguments, START_MS, pid),
            event("ActiveSetting", 0, IDS["jdk.Compilation"], "enabled", "true"),
            event("ActiveSetting", 0, IDS["jdk.Compilation"], "threshold", threshold),
            *events,
            constants(symbols),
        ]
    )
    described = metadata(types)
    return (
        b"FLR\0"
        + struct.pack(
            ">2H7q3xB",
            2,
            1,
            68 + len(body) + len(described),
            0,
            68 + len(body),
            (START_MS + 1000 * start_s) * 10**6,
            0,
            0,
            10**6,
            1,
        )
        + body
        + described
    )


def hsperfdata(counters, order="<"):
    entries = b""
    for name, value in counters.items():
        is_text = isinstance(value, str)
        data = value.encode() + b"\0" if is_text else struct.pack(order + "q", value)
        key = name.encode() + b"\0"
        entries += (
            struct.pack(
                order + "3ic3xi",
                20 + len(key) + len(data),
                20,
                len(data) * is_text,
                b"B" if is_text else b"J",
                20 + len(key),
            )
            + key
            + data
        )
    return (
        b"\xca\xfe\xc0\xc0"
        + bytes([order == "<", 2, 0, 1])
        + struct.pack(order + "16x2i", 32, len(counters))
        + entries
    )
