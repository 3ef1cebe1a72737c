"""Opens a report's pages in Chromium, from files."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from support import DATA, ToolTest

LOST = DATA / "openj9/recorded/jitserver-client-lost.vlog.gz"


class BrowserTest(ToolTest):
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

    def wait(self, condition):
        return WebDriverWait(self.browser, 60, 0.05).until(lambda _: condition())

    def find(self, selector):
        return self.wait(lambda: self.browser.find_elements(By.CSS_SELECTOR, selector))

    def follow(self, text):
        self.browser.find_element(By.PARTIAL_LINK_TEXT, text).click()

    def search(self, query):
        self.find("body")[0].send_keys("/")
        self.browser.switch_to.active_element.send_keys(query)
        return self.find(".results a")

    def texts(self, selector):
        self.find(selector)
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)",
            selector)

    def emulate(self, command, settings, undo, undo_settings=None):
        self.browser.execute_cdp_cmd(f"Emulation.{command}", settings)
        self.addCleanup(self.browser.execute_cdp_cmd, f"Emulation.{undo}", undo_settings or {})

    def become_a_phone(self):
        self.emulate("setDeviceMetricsOverride",
                     {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False},
                     "clearDeviceMetricsOverride")
