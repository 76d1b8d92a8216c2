"""Retake the manual's pictures, on the synthetic sample field: `python -m docs.take_screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driver import Server, User, launch


def take(user, name):
    user.page.mouse.move(0, 0)
    user.settle(1000).page.screenshot(path=Path(__file__).with_name("images") / f"{name}.png")


with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder, Server(folder) as server:
    user = User(launch(playwright), server).visit().press("Try the sample field")
    take(user.keep_suggested_node().press("Suggest next"), "stages")
    take(user.press("Keep Cluster").go("Wells").tab("Logs and curves"), "wells")
    take(user.go("Target").tab("Labels on the logs"), "target")
    take(user.go("Prediction").predict("guided"), "prediction")
    take(user.tab("Intervals").click_cell("intervals", 1), "review")
    user.go("Compare").sees("on these wells").page.get_by_text("So far").wait_for(state="detached")
    take(user, "compare")
