"""The pages in a real browser, opened from files."""

import json
import os
import shutil
import subprocess
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from support import DATA, GRAAL, JAVAC, ODD_NAMES, ROOT, WONKA, ToolTest

LOST = DATA / "openj9/recorded/jitserver-client-lost.vlog.gz"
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


class Browser(ToolTest):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                     "disable-background-networking", "disable-component-update",
                     "disable-dev-shm-usage", "window-size=1200,900",
                     *(["no-sandbox"] if os.geteuid() == 0 else [])]:
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def visit(self, log, out="site"):
        first = self.tool("profile-html", log, self.scratch / out).out.strip()
        self.browser.get((self.scratch / first).as_uri())

    def find(self, selector):
        return WebDriverWait(self.browser, 60).until(
            lambda browser: browser.find_elements(By.CSS_SELECTOR, selector))

    def follow(self, text):
        self.browser.find_element(By.PARTIAL_LINK_TEXT, text).click()

    def search(self, query):
        self.find("body")[0].send_keys("/")
        self.browser.switch_to.active_element.send_keys(query)
        return self.find(".results a")

    def test_search_by_keyboard_leads_to_the_method(self):
        self.visit(JAVAC)
        self.search("java.util.hashmap.getnode")
        self.browser.switch_to.active_element.send_keys(Keys.ARROW_DOWN)
        self.browser.switch_to.active_element.send_keys(Keys.ENTER)
        self.assertTrue(self.find("section:target h3")[0].text.startswith("getNode("))
        self.find("section:target summary")[0].click()
        self.assertTrue(self.find("section:target .tree li")[0].is_displayed())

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

    def texts(self, selector):
        self.find(selector)
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)",
            selector)

    def test_the_pointer_reads_out_every_chart(self):
        self.visit(LOST)
        charts = self.find("svg[data-from]")
        self.browser.execute_script("arguments[0].scrollIntoView()", charts[1])
        ActionChains(self.browser).move_to_element(charts[1]).perform()
        self.assertEqual(len(self.find(".crosshair:not([hidden])")), len(charts))
        self.assertIn("% busy", "".join(self.texts(".readout:not([hidden])")))

    def test_dragging_over_the_timeline_lists_the_compiles_under_way(self):
        self.visit(LOST)
        chart = self.find("svg[data-from]")[1]
        self.browser.execute_script("arguments[0].scrollIntoView()", chart)
        width = chart.size["width"]
        ActionChains(self.browser).move_to_element(chart).move_by_offset(
            width // 25, 0).click_and_hold().move_by_offset(width // 50, 0).release().perform()
        start, end = [float(box.get_property("value")) for box in self.find("[type=number]")]
        self.assertAlmostEqual(start, 0.54 * 20.2, delta=0.15)
        self.assertAlmostEqual(end, 0.56 * 20.2, delta=0.15)
        # It began at 10.3 s and ended at 11.9 s.
        self.assertIn("b2iBig64", self.texts("#compiles td.name")[0])
        self.assertLessEqual(max(float(text[:-2]) for text in
                                 self.texts("#compiles td:nth-child(2)")), end)
        self.find("#compiles td.name a")[0].click()
        self.assertIn("b2iBig64", self.find("section:target h3")[0].text)
        self.find("section:target td a")[-1].click()
        self.assertIn("b2iBig64", self.texts("#compiles td.name")[0])

    def test_numbers_lead_to_as_many_compiles_in_a_folder_and_in_one_file(self):
        for out in ["site", "one.html"]:
            self.visit(LOST, out)
            for link in self.browser.find_elements(
                    By.XPATH, "//dt[.='Failed attempts' or .='Compiles']/../dd/a"):
                link.send_keys(Keys.ENTER)
                self.find("#compiles td")
                self.assertRegex(self.find("#compiles [role=status]")[0].text,
                                 f"^{link.text} attempts")
            self.assertEqual(link.text, "54")

    def test_findings_are_marked_and_name_their_methods(self):
        self.visit(LOST)
        self.assertEqual(self.texts("svg text a"), self.texts(".finding summary code"))
        self.find("svg text a")[-1].click()
        self.assertIn("starved", self.find(".finding:target[open]")[0].text)
        self.find(".finding li a")[0].click()
        self.assertIn("b2iBig64", self.find("section:target h3")[0].text)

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

    def test_reason_of_a_deoptimization_leads_to_its_methods(self):
        self.visit(HOTSPOT)
        link = self.browser.find_element(By.XPATH, "//tr[td[2]='unstable_if']//a")
        link.click()
        reasons = self.texts("[data-view] tr:not([hidden]) td:nth-child(4)")
        self.assertEqual(reasons, ["unstable_if"] * int(link.text))
        self.find("[data-view] tr:not([hidden]) a")[0].click()
        self.assertIn("unstable_if", self.find("section:target")[0].text)

    def emulate(self, command, settings, undo):
        self.browser.execute_cdp_cmd(f"Emulation.{command}", settings)
        self.addCleanup(self.browser.execute_cdp_cmd, f"Emulation.{undo}", {})

    def test_every_kind_of_page_fits_a_phone(self):
        self.emulate("setDeviceMetricsOverride",
                     {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False},
                     "clearDeviceMetricsOverride")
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
