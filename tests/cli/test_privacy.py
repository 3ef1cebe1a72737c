"""A result holds what the JIT wrote and what was computed, and nothing else of the input."""

import os
import subprocess
import unittest

from lines import print_call, print_line, xml_log
from support import ToolTest, end_line, needs_jdk

SECRET = "hunter"
COMMANDS = [
    *(f"export --format={form} LOG" for form in ["jsonl", "csv", "trace", "folded", "perf-map"]),
    "export --kind=damaged,message,header,crash LOG",
    *(f"doctor --format={form} LOG" for form in ["text", "json", "prometheus"]),
    *(f"diff --format={form} OTHER LOG" for form in ["text", "json", "markdown", "html"]),
    "comptime --format=json LOG",
    "method --format=json --regex LOG .",
    "inline --reasons LOG",
    "inline --format=json --regex LOG .",
    "profile-html LOG -",
]
CHATTY = """
public class Chatty {
    public static void main(String[] arguments) throws Exception {
        for (int i = 0; i < 4000; i++)
            System.out.println("password=hunter" + String.format("%d", i));
        java.lang.reflect.Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        if (arguments[0].equals("crash"))
            ((sun.misc.Unsafe) field.get(null)).putInt(0, 0);
    }
}
"""


class PrivacyTest(ToolTest):
    def assert_keeps_secret(self, log):
        self.assertIn(SECRET.encode(), log.read_bytes())
        inputs = {"LOG": log, "OTHER": self.write("other", xml_log("", options="-Xmx1g"))}
        for words in COMMANDS:
            with self.subTest(log=log.name, command=words):
                done = self.tool(
                    *(inputs.get(word, word) for word in words.split()), status=(0, 1, 2)
                )
                self.assertEqual(
                    [line for line in (done.out + done.err).split("\n") if SECRET in line][:3], []
                )

    def options(self, arguments, properties=""):
        log = xml_log("", options=arguments).replace(
            "</vm_arguments>", f"<properties>\n{properties}\n</properties>\n</vm_arguments>"
        )
        return self.events("--kind=header", self.write("log", log))[0]["text"]


class Lines(PrivacyTest):
    def test_the_applications_output_stays_out(self):
        for name, text in {
            "plain": "Picked up JAVA_TOOL_OPTIONS: -Dpassword=hunter\n" + print_line(1, 1, "A::f"),
            "damaged": end_line("A.f()V") + "password=hunter j9m=10 compThreadID=0\n",
            "tagged": end_line("A.f()V") + "#TODO: change hunter\n",
            "glued": print_line(1, 1, "A::f")
            + print_call(1, "A::g", "inline (hot)hunter")
            + print_call(1, "A::g", "pw=hunter")
            + print_line(2, 1, "A::f", message="made not entrant: not usedhunter"),
            "refused": "no log, but hunter\n",
        }.items():
            self.assert_keeps_secret(self.write(name, text))

    def test_it_can_be_asked_for(self):
        log = self.write("log", "hello\n" + print_line(1, 1, "A::f"))
        self.assertEqual(self.events("--kind=unrecognized", log)[0]["text"], "hello")

    def test_a_reason_ends_where_the_applications_output_begins(self):
        log = self.write("log", print_line(1, 1, "A::f") + print_call(1, "A::g", "too bigINFO: up"))
        self.assertEqual(self.events("--kind=called", log)[0]["reason"], "too big")


class Options(PrivacyTest):
    def test_the_jits_own_and_plain_settings_are_kept(self):
        kept = (
            "-Xmx2g -Xint -XX:-TieredCompilation -XX:MaxNodeLimit=500 -XX:Scaling=0.5 "
            "-XX:CompileCommand=exclude,a.B::c -XX:LogFile=jit.xml"
        )
        self.assertEqual(self.options(kept), kept)
        self.assertEqual(
            self.options("-XX:CompileCommand=exclude a/B &lt;init&gt; -Xss1m"),
            "-XX:CompileCommand=exclude,a/B,<init> -Xss1m",
        )

    def test_other_values_are_not(self):
        self.assertEqual(
            self.options(
                "-XX:OnError=mail x -XX:HeapDumpPath=/x -javaagent:a=b -Xbootclasspath/a:x "
                "-Xlog:gc:file=x -Xlog:jit+compilation=debug:file=x -Xmxsecret"
            ),
            "-Xlog:jit+compilation=debug",
        )

    def test_a_word_in_a_property_is_no_option(self):
        self.assertEqual(self.options("-Da=b -Xint -Xbatch", properties="a=b -Xint"), "-Xbatch")
        self.assertEqual(self.options("-Da=-Xmx1g -Xint -Db=c -Xbatch"), "-Xbatch")
        self.assertEqual(self.options("-Da=run with -XX:Pin=1234"), "")


@needs_jdk
class RealJvm(PrivacyTest):
    def test_secrets_in_arguments_environment_and_output(self):
        source = self.write("Chatty.java", CHATTY)
        subprocess.run(["javac", "-nowarn", source], check=True, capture_output=True)
        for ending in "exit", "crash":
            done = subprocess.run(
                [
                    "java",
                    "-XX:+UnlockDiagnosticVMOptions",
                    "-XX:+LogCompilation",
                    f"-XX:LogFile={ending}.xml",
                    "-XX:+PrintCompilation",
                    "-XX:+PrintInlining",
                    "-XX:ErrorFile=hs_err.log",
                    "-XX:-CreateCoredumpOnCrash",
                    "-Dpassword=hunter",
                    "-Dchild=java -Xhunter -XX:+hunter",
                    "-XX:OnOutOfMemoryError=/hunter/notify",
                    "-XX:HeapDumpPath=/hunter",
                    "-cp",
                    ".:hunter.jar",
                    "Chatty",
                    ending,
                    "hunter",
                ],
                cwd=self.scratch,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=os.environ | {"JAVA_TOOL_OPTIONS": "-Dtoken=hunter", "USERNAME": "hunter"},
            )
            self.assert_keeps_secret(self.write(f"{ending}.out", done.stdout))
            self.assert_keeps_secret(self.scratch / f"{ending}.xml")
        self.assert_keeps_secret(self.scratch / "hs_err.log")


if __name__ == "__main__":
    unittest.main()
