import csv
import io

from support import COLLECTIONS, DATA, GRAAL, TOMCAT, ToolTest, samples


def without_sibling_order(dump):
    """Each line with its banner and the scopes above it."""
    lines, path, banners = [], [], 0
    for line in dump.split("\n"):
        banners += line.startswith("Showing the results")
        path[max(line.find("|-> "), 0) // 4:] = [line]
        lines.append((banners, *path))
    return sorted(lines)


class Summaries(ToolTest):
    def assert_matches(self, folder, source, threads):
        for expected in folder.iterdir():
            mode, *words = expected.name.split(".")
            options = {"filter": f"--thread-filter={threads}", "zeros": "--show-zeros",
                       "nomatch": "--thread-filter=NoSuchThread", "csv": "--format=graal-csv",
                       "txt": "--format=text"}
            with self.subTest(expected.name):
                done = self.tool("metrics", f"--summary={mode}", *map(options.get, words), source)
                self.assertEqual(without_sibling_order(done.out),
                                 without_sibling_order(expected.read_text()))
                self.assertEqual(done.err, "")

    def rows(self, *arguments):
        out = self.tool("metrics", "--format=csv", *arguments).out
        return {row["metric"]: (int(row["value"]), row["unit"])
                for row in csv.DictReader(out.splitlines())}

    def test_output_of_graals_own_printer(self):
        for folder in samples("graal/small"):
            self.assert_matches(folder, folder / "thread.txt", "Thread[02]")
            self.assert_matches(folder, folder / "thread.csv", "Thread[02]")
        for folder in samples("graal/edge"):
            self.assert_matches(folder, folder / "thread.zeros.csv", "^main$|worker")

    def test_large_dump_of_graals_own_printer(self):
        folders = [folder / "graal/words" for folder in COLLECTIONS[1:]]
        if not folders:
            self.skipTest("it is too large for tests/data; set VLOG_SAMPLES")
        for folder in folders:
            for kind in ["csv", "txt"]:
                self.assert_matches(folder / f"from-{kind}", folder / f"input/thread.{kind}",
                                    "Thread[02]")

    def test_compilations_sum_to_their_aggregate(self):
        records = DATA / "graal/jdk11/sel-run1-compilations.csv"
        summed = self.rows(records)
        aggregated = self.rows(DATA / "graal/jdk11/sel-run1-aggregated.csv")
        for metric, (value, unit) in aggregated.items():
            truncations = records.read_text().count(f";{metric};") if unit == "us" else 0
            self.assertIn(value - summed[metric][0], range(truncations + 1), metric)

    def test_openj9_totals_are_those_of_vlog_comptime(self):
        total = self.total(TOMCAT)
        for scope in ["class", "level"]:
            rows = self.rows(f"--scope={scope}", TOMCAT)
            for metric, key in [("Compilations", "compiled"), ("CompilationTime", "total_us"),
                                ("Failures", "failed"), ("FailureTime", "failed_us"),
                                ("CodeSize", "code_bytes")]:
                self.assertEqual(rows[metric][0], total[key])

    def test_thread_files_stay_in_their_folder_and_read_back(self):
        dump = self.write("dump", GRAAL.read_text() + "|-> ../up\n    |-> N=1\n"
                          "Showing the results for thread: pool-1.a b\npool-1.a b.X;N;2;\n")
        (self.scratch / "out").mkdir()
        self.tool("metrics", "--summary=thread", "--format=graal-csv", dump,
                  "-o", self.scratch / "out/v.csv")
        self.assertEqual(sorted(path.name for path in (self.scratch / "out").iterdir()), [
            *(f"JVMCI_CompilerThread{n}-v.csv" for n in range(3)), "_._up-v.csv",
            "pool-1.a_b-v.csv"])
        self.assertEqual(self.rows(self.scratch / "out/*"), self.rows(dump))
        threads = self.json("metrics", "--summary=thread", self.scratch / "out/pool*")["scopes"]
        self.assertEqual([thread["name"] for thread in threads], ["pool-1.a b"])

    def test_refusals(self):
        self.assertIn("bad thread filter",
                      self.tool("metrics", "--thread-filter=(", GRAAL, status=2).err)
        self.assertIn("Name dump", self.tool("metrics", "--summary=thread",
                                             DATA / "graal/small/name.txt", status=2).err)
        self.tool("metrics", "--metric=NoSuchMetric", GRAAL, status=1)


class Spreadsheets(ToolTest):
    def test_csv_saved_by_a_spreadsheet_reads_as_the_original(self):
        for name in ["jdk11/sel-run1-aggregated.csv", "jdk11/sel-run1-compilations.csv",
                     "small/thread.csv", "small/complete.filter.csv"]:
            text = (DATA / "graal" / name).read_text()
            rows = [line.split(";") for line in text.splitlines()]
            variants = [text.replace(";", ","), text.replace("\n", ";;;\n")]
            for separator, quoting in (",", csv.QUOTE_MINIMAL), (";", csv.QUOTE_ALL), ("\t", 0):
                saved = io.StringIO()
                csv.writer(saved, delimiter=separator, quoting=quoting).writerows(
                    row + [""] * (8 - len(row)) for row in rows)
                variants.append(saved.getvalue())
            expected = [{**event, "path": None} for event in self.events(DATA / "graal" / name)]
            for number, variant in enumerate(variants):
                events = self.events("--strict", self.write("saved", variant))
                self.assertEqual([{**event, "path": None} for event in events
                                  if event["kind"] != "unrecognized"], expected,
                                 (name, number))

    def test_row_of_totals_is_not_added_again(self):
        done = self.tool("metrics", "--strict", self.write(
            "dump",
            "<DebugValues>\nSummary;T_Accm;1000;us\nTotal;T_Accm;1000;us\n</DebugValues>\n"))
        self.assertIn("T_Accm=1.0 ms", done.out)
        self.assertIn("line 3 begins a second root", done.err)

    def test_method_names_of_a_text_dump_are_whole(self):
        dump = DATA / "graal/jdk11/sel-run3-compilations.txt"
        titles = {line.split(" [id:")[0]
                  for line in dump.read_text().splitlines() if " [id:" in line}
        self.assertEqual({event["method"]
                         for event in self.events(dump) if "method" in event}, titles)

    def test_diff_refuses_one_name_in_two_units(self):
        self.assertIn(
            "two different units", self.tool(
                "diff", self.write("a", "T;5000;us\n"),
                self.write("b", "T;5000000;ns\n"),
                status=2).err)
