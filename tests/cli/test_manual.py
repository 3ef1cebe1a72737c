"""The manual, the headers and the product agree."""

import os
import re
import subprocess

from support import (ALL_TOOLS, BUILD, DATA, GRAAL, JAVAC, KILLED, ROOT, TOMCAT, WONKA, ToolTest,
                     text_of)

DOCS = {path.name: path.read_text() for path in (ROOT / "docs").glob("*.md")}
HEADERS = "".join(path.read_text() for path in (ROOT / "libvlog/include/vlog").glob("*.h"))


class Manual(ToolTest):
    def test_man_pages_name_every_flag(self):
        for tool in ALL_TOOLS:
            page = (BUILD / f"docs/man/{tool}.1").read_text().replace("\\-", "-")
            help_text = self.tool(tool.removeprefix("vlog-"), "--help").out
            self.assertEqual(set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", help_text, re.M)),
                             set(re.findall(r"--[a-z][a-z-]+", page)), tool)

    def test_completion(self):
        def complete(*words):
            script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                      '_vlog_complete "$1"; echo "${COMPREPLY[*]}"')
            return subprocess.check_output(["bash", "-c", script, ROOT / "tools/completion.bash",
                                            BUILD / "tools/vlog-comptime", *words], text=True)

        self.assertEqual(complete("--ti"), "--timeline=\n")
        self.assertEqual(complete("--by", "=", "c"), "class\n")
        self.assertEqual(complete("--each", ""), "\n")

    def test_commands_of_the_manual_run(self):
        for name, source in {
            "app.vlog": TOMCAT, "inlining.vlog": JAVAC, "crash.vlog": KILLED, "profile.txt": WONKA,
            "app.xml": DATA / "hotspot/recorded/triple-25.xml.gz",
            "hs_err_pid1234.log": DATA / "hotspot/recorded/crash-abort-17-hs_err.log.gz",
            "dump.txt": GRAAL, "compilations.csv": DATA / "graal/jdk11/sel-run1-compilations.csv",
            **{f"{runs}/{n}.vlog": KILLED for runs in ["old", "new", "fleet"] for n in range(4)},
        }.items():
            self.write(name, text_of(source))
        environment = {**os.environ, "PATH": f"{BUILD / 'tools'}:{os.environ['PATH']}"}
        blocks = [block for text in DOCS.values()
                  for block in re.findall(r"```sh\n(vlog-.*?)```", text, re.S)]
        self.assertEqual(len(blocks), sum(text.count("```sh\n") for text in DOCS.values()))
        for block in blocks:
            done = subprocess.run(["bash", "-euo", "pipefail", "-c", block], cwd=self.scratch,
                                  env=environment, capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, block + done.stderr)

    def test_every_exported_symbol_is_declared_and_documented(self):
        exported = re.findall(r"^    (vlog_\w+);", (ROOT / "libvlog/libvlog.map").read_text(), re.M)
        self.assertCountEqual(re.findall(r"^VLOG_API [^(]*?(\w+)\(", HEADERS, re.M), exported)
        for symbol in (name for name in exported if not name.endswith("_get_type")):
            self.assertRegex(HEADERS, rf" \* {symbol}:.*\n( \*( .*)?\n)*? \* Since: ")

    def test_every_rule_kind_and_column_is_in_the_manual(self):
        rules = self.tool("doctor", "--ignore=?", KILLED, status=2).err.split("ids are")[1].split()
        self.assertEqual(re.findall(r"^\| `([a-z-]+)` ", DOCS["doctor.md"], re.M), rules)
        columns = self.tool("export", "--format=csv", KILLED).out.splitlines()[0].split(",")
        kinds = [kind.lower() for kind in re.findall(r"VLOG_EVENT_(\w+) = ", HEADERS)]
        for name in [*columns, *kinds, *self.total(KILLED)]:
            self.assertTrue(f"`{name}`" in DOCS["output.md"], name)
