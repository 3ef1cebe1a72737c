"""What the report's pages merge and leave out, as docs/report.md lists it."""

import re

from lines import inline_block
from support import ToolTest


class PageTest(ToolTest):
    def pages(self, log):
        self.tool("profile-html", self.write("log", log), self.scratch / "site")
        return "".join(path.read_text() for path in sorted((self.scratch / "site").glob("*.html")))

    def rows(self, html):
        return [[re.sub("<[^>]*>", "", cell) for cell in re.findall("<td.*?</td>", row)]
                for row in re.findall("<tr.*?</tr>", html, re.S) if "<td" in row]


class Inlining(PageTest):
    def trees(self, *calls):
        """Compiles A.f once for each (bci, callee), and returns the same of each tree shown."""
        html = self.pages("".join(inline_block("A.f()V", ("inlined", *call)) for call in calls))
        return [(int(bci), callee) for callee, bci in
                re.findall(r'<ul class="tree"><li[^>]*><a[^>]*>([^<]*)</a>.*? @(\d+)', html)]

    def test_last_ten_trees_of_a_method_are_shown(self):
        calls = [(1, f"B.g{n}()V") for n in range(12)]
        self.assertEqual(self.trees(*calls), calls[2:])

    def test_equal_trees_are_shown_once_and_another_bci_makes_another_tree(self):
        self.assertEqual(self.trees((1, "B.g()V"), (2, "B.g()V"), (1, "B.g()V")),
                         [(2, "B.g()V"), (1, "B.g()V")])

    def test_200_callers_of_a_method_are_listed(self):
        html = self.pages("".join(inline_block(f"A.f{n}()V", ("inlined", 1, "B.g()V"))
                                  for n in range(201)))
        [callers] = re.findall(r"<summary>[^<]*\b201\b[^<]*</summary>(.*?)</details>", html, re.S)
        self.assertEqual(len(self.rows(callers)), 200)


class Wonka(PageTest):
    def test_call_links_to_the_method_in_the_callers_own_loader(self):
        figures = "1 | 1 1 | 1 1 | 1 1 | 1 1 | 0 0 | J"
        self.pages("XX: - Profile data :\n"
                   f"TL000: One\nTD000: {figures} | B.g()V\n"
                   f"TL001: Two\nTD001: {figures} | B.e()V\nTD001: {figures} | B.g()V\n"
                   f"TD001: {figures} | A.f()V\nTD001c: 1 (1 1) -> 1 B.g()V\nXX:\n")
        site = self.scratch / "site"
        [(page, anchor)] = re.findall(r'href="([^"#]*)#(\w+)">B\.g',
                                      (site / "class_A.html").read_text())
        methods = dict(re.findall(r'<section id="(\w+)">\s*<h3>(.*?)</h3>',
                                  (site / page).read_text()))
        self.assertEqual((sorted(methods.values()), methods[anchor]),
                         (["void e()", "void g()"], "void g()"))


class Graal(PageTest):
    def test_100_slowest_compilations_are_listed(self):
        # Compilation n takes n ms. The order is shuffled, as 7 and 250 have no common factor.
        html = self.pages("".join(f"A.f()void;1;{n};HotSpotCompilation-{n};Front_Flat;{n}000;us\n"
                                  for n in (1 + 7 * k % 250 for k in range(250))))
        self.assertEqual([cell for row in self.rows(html) for cell in row
                          if cell.startswith("HotSpotCompilation-")],
                         [f"HotSpotCompilation-{n}" for n in range(250, 150, -1)])

    def test_methods_rank_by_a_timer_although_a_counter_is_larger(self):
        html = self.pages("A.big()void;1;0;HotSpotCompilation-1;Nodes;900000000;\n"
                          "A.big()void;1;0;HotSpotCompilation-1;Front_Flat;1;us\n"
                          "A.slow()void;2;0;HotSpotCompilation-2;Nodes;1;\n"
                          "A.slow()void;2;0;HotSpotCompilation-2;Front_Flat;2;us\n")
        [table] = re.findall(r"Top methods</h\d>(.*?)</table>", html, re.S)
        self.assertEqual(re.findall(r"big|slow", str(self.rows(table))), ["slow", "big"])
