"""The pages in a real browser, opened from files."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from support import GRAAL, JAVAC, ODD_NAMES, WONKA, ToolTest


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
            result = self.search(query)[0]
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
