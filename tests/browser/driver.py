"""A real server, and Chromium driving it as a user would."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import expect

PATIENCE_MS = 60_000
WATCHED_PCU = (sys.executable, str(Path(__file__).with_name("watched_pcu.py")))
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=PATIENCE_MS)

# Notes when the page last changed, and lets a test wait for the script and its figures to be done.
WATCHER = """
window.lastChange = performance.now();
new MutationObserver(() => { window.lastChange = performance.now(); })
  .observe(document, {subtree: true, childList: true, attributeFilter: ["data-test-script-state", "data-drawn"]});
window.isSettled = ([since, quiet]) => document.querySelector('[data-test-script-state="notRunning"]')
  && [...document.querySelectorAll(".pcu-figure")].every((plot) => plot.dataset.drawn)
  && !document.querySelector('[data-testid="stSkeleton"]')
  && performance.now() - Math.max(since, window.lastChange) > quiet;
"""


def launch(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


class Server:
    def __init__(self, folder, *options, command=WATCHED_PCU):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.folder, self.url = Path(folder), f"http://127.0.0.1:{self.port}"
        self.command = [*command, "app", "--port", str(self.port), "--no-browser", *options]
        self.log = self.folder / "server.log"

    def start(self):
        with self.log.open("a") as log:
            environment = os.environ | {"PCU_DATA_DIR": str(self.folder)}
            self.process = subprocess.Popen(self.command, cwd=self.folder, env=environment, stdout=log, stderr=log)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(600):
            with suppress(OSError):
                direct.open(f"{self.url}/_stcore/health", timeout=5).close()
                return self
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.1)
        raise TimeoutError(self.log.read_text())

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class User:
    """One browser profile with one tab."""

    def __init__(self, browser, server, **context):
        self.server, self.requests, self.script_errors = server, [], []
        self.context = browser.new_context(viewport={"width": 1440, "height": 900}, reduced_motion="reduce", **context)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(WATCHER)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.new_page()
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        self.main = self.page.get_by_test_id("stMain")

    def settle(self, quiet_ms=350):
        since = self.page.evaluate("performance.now()")
        self.page.wait_for_function("wait => window.isSettled(wait)", arg=[since, quiet_ms], polling=50)
        assert not self.page.get_by_test_id("stException").count(), self.server.log.read_text()[-3000:]
        return self

    def visit(self, path=""):
        self.page.goto(path if path.startswith("http") else f"{self.server.url}/{path}")
        self.main.get_by_role("heading").first.wait_for()
        return self.settle()

    def go(self, title):
        self.page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
        self.main.get_by_role("heading", name=title if title != "Start" else "PCU Pay Finder").first.wait_for()
        return self.settle()

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()
        return self.settle()

    def tab(self, name):
        return self.press(name, "tab")

    def segment(self, name):
        self.page.get_by_test_id("stButtonGroup").get_by_text(name, exact=True).click()
        return self.settle()

    def widget(self, key):
        return self.page.locator(f".st-key-{key}")

    def choose(self, key, option):
        box = self.widget(key).locator("input")
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()
        self.settle()
        if self.page.get_by_role("option").count():
            self.page.keyboard.press("Escape")
        return self

    def type(self, key, text):
        box = self.widget(key).locator("input")
        box.fill(str(text))
        box.press("Enter")
        return self.settle()

    def upload(self, key, paths):
        """Uploaders empty themselves under a new key once they have handed their files over."""
        uploader = self.page.locator(f'[class*="st-key-{key}_"]')
        before = uploader.get_attribute("class")
        uploader.locator("input[type=file]").set_input_files(paths)
        used = next(name for name in before.split() if name.startswith("st-key-"))
        self.page.locator(f".{used}").wait_for(state="detached")
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).first.click()
        return Path(started.value.path()).read_bytes()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()
        return self

    def figure(self, key, expression):
        """Evaluate JavaScript on a drawn figure, known in it as ``plot``."""
        return self.widget(key).locator(".pcu-figure").evaluate(f"plot => {expression}")

    def texts(self, key):
        return self.figure(key, "plot.layout.annotations.map(note => note.text)")

    def click_node(self, cluster):
        """Click, with the mouse, the Sankey node of one of the open trial's clusters."""
        x, y = self.figure(
            "sankey",
            f"""{{
                const node = plot.layout.meta.clusters.indexOf({cluster});
                const shapes = [...plot.querySelectorAll(".sankey-node")];
                const shape = shapes.find(each => each.__data__.node.pointNumber === node);
                const box = shape.querySelector(".node-rect").getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }}""",
        )
        self.page.mouse.click(x, y)
        return self.settle()

    def suggested_cluster(self):
        clusters = self.figure("sankey", "plot.layout.meta.clusters")
        return next(cluster for cluster, text in zip(clusters, self.texts("sankey"), strict=False) if "★" in text)

    def keep_suggested_node(self):
        return self.click_node(self.suggested_cluster()).press("Keep Cluster")

    def predict(self, method):
        self.widget(f"predict_{method}").get_by_role("button").click()
        self.widget("tracks").wait_for()
        return self.settle()

    def stages_drawn(self):
        """The finished stages in the Sankey: all its columns but the open trial's."""
        return sum(text.startswith("<b>Stage") for text in self.texts("sankey")) - 1

    def at_depth(self, key, depth):
        """The point on screen, in the first tracks, of a depth."""
        return self.figure(
            key,
            f"""{{
                const box = plot.getBoundingClientRect(), axis = plot._fullLayout.yaxis;
                return [box.x + 200, box.y + axis._offset + axis.l2p({depth})];
            }}""",
        )

    def drag(self, key, top, base):
        start, end = self.at_depth(key, top), self.at_depth(key, base)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=5)
        self.page.mouse.up()
        return self.settle(600)

    def window(self, key):
        return sorted(self.figure(key, "plot.layout.yaxis.range"))

    def click_cell(self, key, row, x=70, row_height=28):
        """Tables are drawn on a canvas, so cells are found by position."""
        box = self.widget(key).locator("canvas").first.bounding_box()
        self.page.mouse.click(box["x"] + x, box["y"] + 33 + row_height * (row + 0.5))
        return self.settle()

    def cells(self, within=None):
        """The text of the visible table cells, which the canvas mirrors for screen readers."""
        cells = (within or self.main).locator("canvas td")
        cells.first.wait_for(state="attached")
        self.page.wait_for_timeout(400)  # the mirror lags the canvas
        return cells.all_text_contents()
