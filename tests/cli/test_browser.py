"""The pages in a real browser, opened from files."""

import json
import shutil
import subprocess
import unittest

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from browser import LOST, BrowserTest
from support import DATA, GRAAL, JAVAC, KILLED, ODD_NAMES, ROOT, TOMCAT, WONKA, ToolTest, end_line

HOTSPOT = DATA / "hotspot/recorded/crash-abort-17.xml.gz"
MODULES = ROOT / ".ci/node_modules"
needs_modules = unittest.skipUnless((MODULES / "axe-core").is_dir(), "run tools/setup test")


def write_each_kind_of_page(test):
    """Returns their addresses."""
    kinds = {
        JAVAC: ["index.html?from=1&to=2", "packages.html", "package_java.util.html",
                "class_java.util.HashMap.html", "ranking_time.html"],
        DATA / "openj9/excerpts": ["index.html", "log_code-cache-full.vlog.html"],
        WONKA: ["index.html", "classloaders.html", "classloader_0_wonka.vm.SystemClassLoader.html",
                "class_demo.shop.Main.html", "methodtimings_runs.html", "allocations.html",
                "unowned.html"],
        GRAAL: ["index.html"],
        HOTSPOT: ["index.html", "class_java.lang.String.html"],
        DATA / "graal/jdk11/sel-run1-compilations.csv": ["index.html#m1"],
    }
    pages = ["one.html?result=failed", "fleet.html", "diff.html"]
    for n, (log, names) in enumerate(kinds.items()):
        test.tool("profile-html", log, test.scratch / str(n))
        pages += [f"{n}/{name}" for name in names]
    runs = DATA / "openj9/excerpts"
    test.tool("profile-html", LOST, test.scratch / "one.html")
    test.tool("profile-html", runs, test.scratch / "fleet.html")
    test.write("diff.html", test.tool("diff", "--format=html", runs / "default", runs / "hot").out)
    return [f"{test.scratch.as_uri()}/{page}" for page in pages]


@needs_modules
class Firefox(ToolTest):
    def test_every_kind_of_page_runs_its_script(self):
        pages = write_each_kind_of_page(self)
        done = subprocess.run(["node", ROOT / ".ci/firefox.js", shutil.which("firefox-esr"),
                               *pages], stdout=subprocess.PIPE, check=True, timeout=600)
        for page, seen in zip(pages, json.loads(done.stdout), strict=True):
            self.assertEqual((seen["errors"], seen["ran"]), ([], True), page)
            self.assertEqual(seen["compiles"] > 0, "?" in page, page)


class Chromium(BrowserTest):
    def test_search_by_keyboard_leads_to_the_method(self):
        self.visit(JAVAC)
        self.search("java.util.hashmap.getnode")
        self.browser.switch_to.active_element.send_keys(Keys.ARROW_DOWN)
        self.browser.switch_to.active_element.send_keys(Keys.ENTER)
        self.assertTrue(self.find("section:target h3")[0].text.startswith("getNode("))
        self.find("section:target summary")[0].click()
        self.assertTrue(self.find("section:target .tree li")[0].is_displayed())

    def test_search_takes_what_people_paste_and_ranks_exact_names_first(self):
        self.visit(JAVAC)
        for query in ["String#hashCode", "String.hashCode()int",
                      "4XESTACKTRACE at java/lang/String.hashCode(String.java:12(Compiled Code))",
                      "  at java.base/java.lang.String.hashCode(String.java:1503)",
                      "+ (warm) java/lang/String.hashCode()I @ 7F10-7F20 OrdinaryMethod - Q_SZ=0",
                      "  52   12       3       java.lang.String::hashCode (60 bytes)",
                      "<nmethod entry='5' method='java.lang.String hashCode ()I' bytes='60'/>"]:
            self.browser.refresh()
            self.assertEqual(self.search(query)[0].text, "java/lang/String.hashCode()I", query)
        self.browser.refresh()
        self.assertEqual(self.search("HashMap")[0].text, "java/util/HashMap")

    def test_search_finds_graals_metrics_and_scopes(self):
        self.visit(GRAAL)
        metric = self.texts("#totals td.name")[1]
        scope = self.texts("section details details details summary")[0].split()[0]
        self.search(metric)[0].click()
        self.assertEqual(self.texts("#totals tr:not([hidden]) td.name"), [metric])
        self.browser.refresh()
        self.search(scope)[0].click()
        self.assertTrue(self.find("details:target > summary")[0].text.startswith(scope))

    def test_back_from_disk_keeps_lists_open_and_the_place(self):
        top = "return Math.round(arguments[0].getBoundingClientRect().top)"
        self.visit(JAVAC)
        home = self.browser.current_url.removesuffix("index.html")
        for page, opener, link in [
            ("class_java.util.HashMap.html", "section details:has(.tree a[href*=Object]) summary",
             "details[open] .tree a[href*=Object]"),
            ("ranking_time.html", ".more", "tbody tr:nth-child(300) a"),
            ("index.html?result=ok", "#compiles .more:not([hidden])",
             "#compiles tbody tr:nth-child(150) a"),
        ]:
            with self.subTest(page):
                self.browser.get(home + page)
                self.find(opener)[-1].click()
                self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})",
                                            self.find(link)[0])
                before = self.browser.execute_script(top, self.find(link)[0])
                self.find(link)[0].click()
                self.wait(lambda: page not in self.browser.current_url)
                self.browser.back()
                self.assertTrue(self.find(link)[0].is_displayed())
                self.assertAlmostEqual(self.browser.execute_script(top, self.find(link)[0]),
                                       before, delta=2)

    def test_the_slowest_compiles_are_few_tabs_away(self):
        self.visit(JAVAC)
        slowest = self.browser.find_element(
            By.XPATH, "//h2[.='Slowest compiles']/following::td[@class='name']/a")
        for _ in range(60):
            self.browser.switch_to.active_element.send_keys(Keys.TAB)
            if self.browser.switch_to.active_element == slowest:
                return
        self.fail("more than 60 Tabs")

    def test_tables_sort_by_value_and_filter(self):
        self.visit(JAVAC)
        self.follow("Packages")
        button = self.browser.find_element(By.XPATH, "//th/button[text()='Time']")
        for descending in [True, False]:
            button.click()
            times = self.browser.execute_script(
                "return [...document.querySelectorAll('td:nth-child(4)[data-v]')]"
                ".map((cell) => Number(cell.dataset.v))")
            self.assertGreater(len(set(times)), 10)
            self.assertEqual(times, sorted(times, reverse=descending))
        self.find(".filter input")[0].send_keys("java.util.conc")
        self.assertEqual([link.text for link in self.find("tr:not([hidden]) td a")],
                         ["java/util/concurrent"])

    def test_wonka_links_and_breadcrumbs(self):
        self.visit(WONKA)
        self.follow("Method timings")
        self.follow("Runs")
        self.assertEqual(self.find("h1")[0].text, "Runs")
        self.follow("demo.shop.Main.fib")
        self.assertEqual(self.find("section:target h3")[0].text, "int fib(int)")
        self.follow("ApplicationClassLoader")
        self.assertEqual(self.find("h1")[0].text, "2. wonka.vm.ApplicationClassLoader")

    def test_odd_and_long_names_stay_text_and_inside_the_page(self):
        self.visit(ODD_NAMES)
        for query in ["<img src=x", "Long1500.mmm"]:
            result = next(link for link in self.search(query) if "#" in link.get_property("href"))
            self.assertIn(query, result.text)
            result.click()
            self.find("section:target")
            self.assertEqual(self.browser.find_elements(By.TAG_NAME, "img"), [])
            self.assertTrue(self.browser.execute_script(
                "return document.documentElement.scrollWidth <= window.innerWidth"))

    def test_single_file_runs_its_script_and_opens_scopes(self):
        self.visit(GRAAL, "report.html")
        self.assertIn("Metric", [button.text for button in self.find("th button")])
        is_visible = "return arguments[0].checkVisibility()"
        table = self.find("details details table")[-1]
        self.assertFalse(self.browser.execute_script(is_visible, table))
        self.find("section > details > details > summary")[-1].click()
        self.assertTrue(self.browser.execute_script(is_visible, table))

    def test_words_are_explained_where_they_stand(self):
        self.visit(JAVAC)
        self.search("java.util.hashmap.getnode")[0].click()
        self.find("section:target td.level abbr")[0].click()
        self.assertIn("compile", self.find(".tip:not([hidden])")[0].text)

    def test_icicle_descends_by_keyboard_and_ends_at_a_class(self):
        self.visit(JAVAC)
        self.find("[data-path='java.util'] > *")[0].send_keys(Keys.ENTER)
        self.browser.refresh()
        width = self.find("[data-path='java.util']")[0].get_dom_attribute("width")
        self.assertAlmostEqual(float(width[:-1]), 100)
        self.find("[data-path='java.util.HashMap'] > a")[0].click()
        self.assertEqual(self.find("h1")[0].text, "HashMap")

    def test_search_finds_wonka_names_as_printed_and_as_logged(self):
        self.visit(WONKA)
        for query in ["demo.shop.Main.fib(int)", "int fib(int)", "demo.shop.Main.fib(I)I"]:
            self.browser.refresh()
            self.assertEqual(self.search(query)[0].text, "demo.shop.Main.fib(int)")

    def test_filter_and_order_survive_back_and_travel_in_the_address(self):
        self.visit(JAVAC)
        self.follow("Packages")
        self.browser.find_element(By.XPATH, "//th/button[text()='Time']").click()
        self.find(".filter input")[0].send_keys("java.util")
        rows, address = self.texts("tbody tr:not([hidden])"), self.browser.current_url
        self.find("tr:not([hidden]) td a")[0].click()
        for go in [self.browser.back, lambda: self.browser.get(address)]:
            go()
            self.assertEqual(self.find(".filter input")[0].get_property("value"), "java.util")
            self.assertEqual(self.texts("tbody tr:not([hidden])"), rows)
            self.browser.get("about:blank")

    def test_ranking_lays_out_a_hundred_rows_and_filters_all(self):
        self.visit(JAVAC)
        self.follow("Rankings")
        self.assertEqual(len(self.texts("tbody tr:not([hidden])")), 100)
        self.find(".more")[0].click()
        self.assertGreater(len(self.texts("tbody tr:not([hidden])")), 100)
        last = self.texts("td.name")[-1]
        self.find(".filter input")[0].send_keys(last)
        self.assertIn(last, self.texts("tr:not([hidden]) td.name"))

    def test_fleet_rows_sort_and_lead_to_overviews(self):
        self.visit(DATA / "openj9/excerpts")
        self.browser.find_element(By.XPATH, "//th/button[text()='Compiles']").click()
        first = self.browser.find_element(By.XPATH, "//table[.//th[.='Compiles']]//td/a")
        name = first.text
        first.click()
        self.assertEqual(self.find("h1")[0].text, name)

    def test_search_finds_a_log_of_a_fleet(self):
        self.visit(DATA / "openj9/excerpts")
        self.search("code-cache-full.vlog")[0].click()
        self.assertEqual(self.find("h1")[0].text, "code-cache-full.vlog")

    def test_each_linked_number_leads_to_a_list_of_that_many(self):
        """Levels and failures link their name, and have the number in the next cell."""
        follow_all = """
            const done = arguments[0], seen = [], count = (text) => /^[\\d,]+$/.test(text ?? "");
            (async () => {
              for (const link of document.querySelectorAll("[href^='?'], [data-href]")) {
                const href = link.getAttribute("href") ?? link.dataset.href;
                const beside = /^\\?result=[^&]*(&level=[^&]*)?#/.test(href)
                  ? link.closest("td")?.nextElementSibling?.textContent : null;
                const bar = /: ([\\d,]+) compile/.exec(link.textContent)?.[1];
                const promised = [link.textContent, bar, beside].find(count);
                if (promised === undefined || href.includes("method=")) continue;
                link.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}));
                await loadCompiles();
                await new Promise((resolve) => setTimeout(resolve));
                const status = document.querySelector(`${location.hash} [role=status]`);
                seen.push([href, promised, status.textContent.split(" ")[0]]);
              }
              done(seen);
            })()"""
        two_outages = self.write("outages.vlog", "".join(
            f"#JITServer: t={ms} Lost connection to the server (serverUID=1)\n"
            + end_line(f"A.f{ms}()V") * 3 + "! (warm) A.g()V time=5us compilationFailure\n"
            f"#JITServer: t={ms + 9} Connected to a server (serverUID=2)\n" + end_line("A.h()V")
            for ms in (10, 50)))
        for n, log in enumerate([LOST, TOMCAT, KILLED, HOTSPOT, two_outages,
                                 DATA / "hotspot/recorded/storm-recompile-21-print.log.gz",
                                 DATA / "jfr/healthy-all-25.jfr.gz"]):
            for out in [f"site{n}"] + [f"{n}.html"] * (log in (KILLED, two_outages)):
                self.visit(log, out)
                seen = self.browser.execute_async_script(follow_all)
                with self.subTest(log=log.name, out=out):
                    self.assertGreater(len(seen), 3)
                    self.assertEqual([row for row in seen if row[1] != row[2]], [])

    def test_reason_of_a_deoptimization_leads_to_its_methods(self):
        self.visit(HOTSPOT)
        link = self.browser.find_element(By.XPATH, "//tr[td[2]='unstable_if']//a")
        link.click()
        reasons = self.texts("[data-view] tr:not([hidden]) td:nth-child(4)")
        self.assertEqual(reasons, ["unstable_if"] * int(link.text))
        self.find("[data-view] tr:not([hidden]) a")[0].click()
        self.assertIn("unstable_if", self.find("section:target")[0].text)

    def test_every_kind_of_page_fits_a_phone(self):
        self.become_a_phone()
        for page in write_each_kind_of_page(self):
            self.browser.get(page)
            self.assertEqual(self.browser.execute_script("""
                document.querySelectorAll("details").forEach((details) => details.open = true);
                return [...document.querySelectorAll("td, th, dd, p, li, input, figure")]
                  .filter((e) => e.getBoundingClientRect().right > innerWidth)
                  .map((e) => e.outerHTML).slice(0, 3)"""), [], page)

    @needs_modules
    def test_every_kind_of_page_passes_axe_in_light_and_dark(self):
        axe = (MODULES / "axe-core/axe.min.js").read_text()
        self.browser.set_script_timeout(300)
        for page in write_each_kind_of_page(self):
            self.browser.get(page)
            self.browser.execute_script(axe)
            # Later rows and sections are like the first, and axe is slow.
            self.browser.execute_script("""
                document.querySelectorAll("tr:nth-child(n+9), section:nth-of-type(n+9), "
                  + ".cell:nth-child(n+9), details:nth-of-type(n+9)").forEach((e) => e.remove());
                document.querySelectorAll("details").forEach((details) => details.open = true)""")
            for scheme, options in [("light", {}), ("dark", {"runOnly": ["color-contrast"]})]:
                self.emulate("setEmulatedMedia",
                             {"features": [{"name": "prefers-color-scheme", "value": scheme}]},
                             "setEmulatedMedia")
                found = self.browser.execute_async_script("""
                    axe.run({ ...arguments[0], preload: false })
                      .then(({ violations }) => arguments[1](violations.map(
                      ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)))""",
                                                          options)
                with self.subTest(page=page, scheme=scheme):
                    self.assertEqual(found, [])
