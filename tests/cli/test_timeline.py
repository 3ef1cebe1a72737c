"""The report's timeline, in a real browser."""

import re

from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

from browser import LOST, BrowserTest
from support import DATA, KILLED, end_line, text_of

BUSY = "Compiling, where 100% is one thread"
QUEUE = "Methods in the compile queue"
THREADS = "Compile threads"


def start_line(method, ms, thread=0, level="warm"):
    return f" ({level}) Compiling {method}  OrdinaryMethod j9m=10  t={ms} compThreadID={thread}\n"


class Timeline(BrowserTest):
    def show(self, log, out="site"):
        self.visit(log, out)
        self.browser.execute_script("arguments[0].scrollIntoView()", self.find(".timeline")[0])
        self.settle()

    def settle(self):
        self.browser.execute_async_script(
            "loadCompiles().then(() => requestAnimationFrame(() => setTimeout(arguments[0])))")

    def in_view(self):
        """The range in seconds, of a log that is under a minute long."""
        self.browser.execute_script(
            "document.querySelector('.tracks').dispatchEvent(new PointerEvent('pointerleave'))")
        self.settle()
        return [float(n) for n in re.findall(r"[\d.]+", self.texts(".controls .readout")[0])]

    def place_of(self, seconds):
        first, last = self.in_view()
        left, width, top = self.browser.execute_script(
            "const box = document.querySelector('.axis').getBoundingClientRect();"
            "return [box.left, box.width, document.querySelector('canvas')"
            ".getBoundingClientRect().top]")
        return {"x": left + width * (seconds - first) / (last - first), "y": top + 20}

    def mouse(self, kind, place, **more):
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, **place, **more})

    def drag(self, start, end, **more):
        for kind, place in ("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end):
            self.mouse(kind, place, button="left", clickCount=1, **more)

    def touch(self, *steps):
        """Each step has the places of the fingers that are down."""
        for n, fingers in enumerate([*steps, []]):
            kind = "touchEnd" if not fingers else "touchMove" if n > 0 else "touchStart"
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {
                "type": kind, "touchPoints": [{**at, "id": i} for i, at in enumerate(fingers)]})

    def readouts(self):
        return dict(zip(self.texts(".track b"), self.texts(".track .readout")))

    def read_at(self, seconds):
        self.mouse("mouseMoved", self.place_of(seconds))
        self.settle()
        return self.readouts()

    def assert_in_view(self, first, last):
        for seen, wanted in zip(self.in_view(), (first, last), strict=True):
            self.assertAlmostEqual(seen, wanted, delta=0.15)

    def test_the_pointer_reads_out_every_track(self):
        self.show(LOST)
        seen = self.read_at(10.45)
        self.assertRegex(seen[BUSY], r"^warm: 39\d%$")
        self.assertEqual(seen[QUEUE], "392")
        self.assertRegex(seen["The same, on the JITServer (purple) and in this JVM"],
                         r"^in this JVM: \d+$")
        self.assertNotIn("", seen.values())
        self.assertIn("on the server", "".join(self.read_at(7).values()))

    def test_dragging_zooms_and_lists_the_compiles_under_way(self):
        self.show(LOST)
        self.drag(self.place_of(10.8), self.place_of(11.6))
        self.assert_in_view(10.6, 11.8)
        # It began at 10.3 s and ended at 11.9 s.
        self.assertIn("b2iBig64", self.texts("#compiles td.name")[0])
        self.assertLess(max(float(text[:-2]) for text in self.texts("#compiles td:nth-child(2)")),
                        11.7)
        self.find("#compiles td.name a")[0].click()
        self.find("section:target td a")[-1].click()
        self.assertIn("b2iBig64", self.texts("#compiles td.name")[0])

    def test_wheel_keys_and_shift_zoom_and_pan_and_the_address_keeps_it(self):
        self.show(LOST)
        self.assert_in_view(0, 20)
        self.mouse("mouseWheel", self.place_of(4), deltaX=0, deltaY=-120, modifiers=2)
        self.wait(lambda: "zoom" in self.browser.current_url)
        self.assert_in_view(2, 12)
        self.drag(self.place_of(8), self.place_of(5), modifiers=8)
        self.assert_in_view(5, 15)
        ActionChains(self.browser).send_keys("+").perform()
        self.assert_in_view(7.5, 12.5)
        ActionChains(self.browser).send_keys(Keys.ARROW_LEFT).perform()
        self.assert_in_view(6.4, 11.4)
        self.wait(lambda: "zoom=6." in self.browser.current_url)
        self.browser.refresh()
        self.assert_in_view(6.4, 11.4)
        self.find(".tracks")[0].send_keys("0")
        self.assert_in_view(0, 20)

    def test_on_a_phone_a_tap_lists_and_presses_nothing_and_fingers_zoom_and_pan(self):
        self.become_a_phone()
        self.emulate("setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2},
                     "setTouchEmulationEnabled", {"enabled": False})
        self.show(LOST)
        scrolled = self.browser.execute_script("return scrollY")
        self.touch([self.place_of(11)])
        self.assertIn("b2iBig64", self.texts("#compiles td.name")[0])
        self.assertRegex(self.readouts()[BUSY], "warm: ")
        self.assertEqual(self.browser.execute_script("return scrollY"), scrolled)
        self.assertIsNone(self.browser.execute_script(
            "return document.activeElement.closest('input, select, button, a')"))
        self.touch(*[[self.place_of(0.01), self.place_of(s)] for s in (5, 7, 9, 10)])
        self.assert_in_view(0, 10)
        self.touch(*[[self.place_of(s)] for s in (8, 6, 5, 4)])
        self.assert_in_view(4, 14)

    def test_troubles_are_spans_that_lead_to_their_findings(self):
        self.show(LOST)
        self.assertEqual(self.texts(".trouble a .label"), self.texts(".finding summary code"))
        first_slow = self.find(".trouble.warning .span")[0]
        self.assertAlmostEqual(first_slow.rect["x"], self.place_of(10.31)["x"], delta=3)
        self.assertAlmostEqual(first_slow.rect["x"] + first_slow.rect["width"],
                               self.place_of(11.87)["x"], delta=3)
        first_slow.click()
        self.assertIn("slow-compile", self.find(".finding:target[open]")[0].text)

    def test_what_the_log_does_not_tell_is_not_drawn_as_zero(self):
        self.show(DATA / "openj9/provoked/stalled.vlog.gz")
        self.assertEqual(self.read_at(10)[QUEUE], "not logged")
        self.assertEqual(self.read_at(10)[THREADS], "Huge.big, warm, 18.4 s")
        self.assertEqual(self.read_at(22)[QUEUE], "not logged; it was 530 at 20.207 s")
        self.assertGreater(self.browser.execute_script("""
            const canvas = document.querySelectorAll("canvas")[3];
            return canvas.getContext("2d").getImageData(200, 10, 10, 10).data
              .filter((alpha, i) => i % 4 === 3 && alpha > 0).length"""), 20)

    def test_a_compile_that_never_ended_is_in_its_lane_and_in_the_list(self):
        log = self.write("log", start_line("A.f()V", 1000) + "#PERF:  t=9000 tick\n")
        for out in "site", "one.html":
            self.show(log, out)
            self.assertEqual(self.read_at(5)[THREADS], "A.f, unfinished, 8.00 s")
            self.follow("unfinished")
            self.assertEqual(self.texts("#compiles td")[:2], ["over 8.00 s", "1.000 s"])
        self.show(KILLED)
        self.assertIn("unfinished", self.texts(".timeline .legend a"))

    def test_the_last_moment_of_a_log_can_be_seen(self):
        self.show(self.write("log", start_line("A.f()V", 5) + end_line("A.f()V")
                             + start_line("A.g()V", 259200000)))
        self.assertEqual(self.browser.execute_script("""
            return [...document.querySelectorAll("canvas")].slice(1, 3).map((canvas) =>
              canvas.getContext("2d").getImageData(canvas.width - 3, 5, 3, 10).data.some(Boolean))
            """), [True, True])

    def test_cpu_use_is_unknown_until_the_jvm_has_measured_it(self):
        self.show(KILLED)
        self.assertEqual(self.read_at(0.3)["JVM CPU use, where 100% is one core"], "not logged")

    def test_a_recording_without_compiles_has_its_traps(self):
        self.visit(DATA / "jfr/storm-traps-profile-25.jfr.gz")
        self.assertIn("deopt-storm", self.texts(".trouble a .label"))
        self.assertRegex(self.texts(".track b")[0], "^Traps")

    def test_compiles_of_one_thread_within_one_tick_are_drawn_in_turn(self):
        self.show(self.write("log", "".join(
            start_line(f"A.f{n}()V", 1000) + end_line(f"A.f{n}()V", 400000) for n in range(3))))
        seen = self.read_at(2)
        self.assertEqual((seen[BUSY], seen[THREADS]), ("warm: 100%", "A.f2, warm, 400 ms"))

    def test_a_single_file_of_a_long_log_draws_all_though_it_lists_the_slowest(self):
        self.show(self.write("log", "".join(
            start_line("A.f()V", ms) + end_line("A.f()V", 500) for ms in range(20000))), "one.html")
        self.assertRegex(self.read_at(15)[BUSY], r"^about warm: (49|50|51)%$")
        self.follow("20,000")
        self.wait(lambda: "among the 5,000 slowest" in self.texts("#compiles [role=status]")[0])

    def test_threads_past_the_sixteenth_share_a_lane(self):
        self.show(self.write("log", "".join(
            start_line("A.f()V", 1000, thread) + end_line("A.f()V", 900000).replace(
                "compThreadID=0", f"compThreadID={thread}") for thread in range(18))))
        self.assertEqual(self.read_at(1.5)[BUSY], "warm: 1,800%")
        self.assertEqual(self.find("canvas")[2].size["height"], 16 * 18)

    def test_labels_suit_the_range(self):
        self.show(self.write("days.log", "".join(
            f"{ms:8} {n:4}       3       A::f{n} (5 bytes)\n"
            for n, ms in enumerate(range(0, 3 * 86400000, 8640000), 1))))
        self.assertLessEqual({"12 h", "1 d", "2 d 12 h"}, set(self.texts(".axis span")))
        self.browser.get(self.browser.current_url + "?zoom=86400-86402")
        self.assertIn("1 d 1.4 s", self.texts(".axis span"))

    def test_a_range_past_the_end_stays_on_the_page(self):
        self.show(LOST)
        self.browser.get(self.browser.current_url + "?from=15&to=900")
        self.assert_in_view(12.5, 20)
        self.assertTrue(self.browser.execute_script(
            "return document.documentElement.scrollWidth <= innerWidth"))

    def test_free_space_in_the_code_cache_is_the_least_logged(self):
        log = DATA / "hotspot/recorded/crash-abort-17.xml.gz"
        least = min(map(int, re.findall(rb"free_code_cache='(\d+)", text_of(log))))
        self.show(log)
        self.assertEqual(self.read_at(self.in_view()[1] * 0.8)["Free space in the code cache"],
                         f"{least / 2 ** 20:.0f} MiB")
