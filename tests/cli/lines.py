"""Lines of logs, for tests that spell out their input."""


def failure_line(method, reason, level="warm"):
    return f"! ({level}) {method} time=9us compilation{reason} compThreadID=0\n"


def print_line(ms, compile_id, method, tier=4, message=""):
    """Of HotSpot's PrintCompilation."""
    return (f"{ms:7} {compile_id:4}       {tier}       {method} (9 bytes)"
            + f"   {message}" * bool(message) + "\n")


def print_call(depth, callee, reason, size=9):
    """Of HotSpot's PrintInlining."""
    return f"{' ' * (28 + 2 * depth)}@ 1   {callee} ({size} bytes)   {reason}\n"


def nmethod(compile_id, method="A f ()V", stamp=0.1):
    return (f"<nmethod compile_id='{compile_id}' compiler='c2' level='4' size='16' "
            f"address='{4096 * compile_id:#x}' method='{method}' bytes='9' stamp='{stamp:.3f}'/>\n")


def trap(compile_id=1, bci=3, reason="null_check", action="none", stamp=0.2, inlined=None):
    """One that was taken in A.f, or in a method that is inlined there."""
    return (f"<uncommon_trap thread='1' reason='{reason}' action='{action}' "
            f"compile_id='{compile_id}' level='4' stamp='{stamp:.3f}'>\n"
            + "".join(f"<jvms bci='{bci}' method='{method}'/>\n"
                      for method in [inlined, "A f ()V"] if method)
            + "</uncommon_trap>\n")


def task(compile_id, inside="", method="A f ()V", success=1, stamp=0.1):
    return (f"<task compile_id='{compile_id}' method='{method}' bytes='9' stamp='{stamp:.3f}'>\n"
            f"{inside}<task_done success='{success}' stamp='{stamp:.3f}'/>\n</task>\n")


def xml_log(tty, tasks="", options=""):
    """A whole log of HotSpot's LogCompilation."""
    return ("<hotspot_log version='160 1' process='1'>\n"
            f"<vm_arguments>\n<args>\n{options}\n</args>\n</vm_arguments>\n"
            f"<tty>\n{tty}<tty_done stamp='9.000'/>\n</tty>\n"
            f"<compilation_log thread='2'>\n{tasks}</compilation_log>\n"
            "<hotspot_log_done stamp='9.000'/>\n</hotspot_log>\n")


def inline_block(root, *calls):
    """OpenJ9's #INL lines and the body's own. A call is (outcome, bci, callee), made by `root`."""
    def mark(name):
        return f"{sum(byte * 31 ** n for n, byte in enumerate(name.encode()[::-1])) % 2 ** 32:x}"

    inlined = [call for call in calls if call[0] == "inlined"]
    lines = [f"{len(inlined)} methods inlined into {mark(root)} {root} @ 0000000000000010"]
    for site, (outcome, bci, callee) in enumerate(inlined + [c for c in calls if c not in inlined]):
        start = f"#{site}: {mark(root)} #-1" if outcome == "inlined" else mark(root)
        lines.append(f"{start} {outcome} {mark(root)}@{bci} -> {mark(callee)} bcsz=9 {callee}")
    return ("".join(f"#INL: {line}\n" for line in lines)
            + f"+ (warm) {root} @ 10-20 time=5us compThreadID=0\n")
