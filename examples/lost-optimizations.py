#!/usr/bin/python3
"""From Python: prints the optimizations that a second LogCompilation file has lost.

Usage: lost-optimizations.py A B [A-CLASSES B-CLASSES]
"""

import sys

import gi

gi.require_version("Vlog", "1.0")
from gi.repository import GLib, Vlog  # noqa: E402


def main(logs: list[str], class_paths: list[str]) -> None:
    diff = Vlog.Diff.new()

    for index, side in enumerate([Vlog.Side.A, Vlog.Side.B]):
        options = Vlog.Options.new()
        if class_paths:
            options.set_class_path(Vlog.ClassPath.new(class_paths[index], None))
        diff.set_side(side)
        Vlog.analyze_paths([logs[index]], [diff], options)

    if not diff.find_loss():
        print("nothing was lost")
    for row in diff.list(Vlog.DiffPart.LOST, 0).get_rows():
        print(Vlog.format_printable("{place}: {what} was {a}; now {b}".format(**row)))


if __name__ == "__main__":
    if len(sys.argv) not in (3, 5):
        sys.exit(__doc__)
    try:
        main(sys.argv[1:3], sys.argv[3:])
    except GLib.Error as error:
        print(error.message, file=sys.stderr)
        sys.exit(2)
