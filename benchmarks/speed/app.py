"""From click to drawn, in Chromium at 1440 × 900. The browser shares the machine's cores with the server."""

import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driver import Server, User, launch

PCU = (sys.executable, "-m", "pcu_core")
# Tables and lists update their text for screen readers up to seven seconds after they are drawn, which nobody sees.
NOTE_INPUT = """for (const kind of ["pointerup", "keydown", "wheel"])
    window.addEventListener(kind, () => { window.lastInput = performance.now(); }, true);
new MutationObserver((changes) => {
    const seen = ({ target }) => !target.closest?.("canvas, [data-live-announcer]");
    if (changes.some(seen)) window.lastDrawn = performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-test-script-state", "data-drawn"] });"""


def megabytes(server, field):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1000


def seconds(user, action):
    """From the last mouse or key event of ``action`` to the page's last visible change."""
    action()
    user.settle(700)
    return user.page.evaluate("(window.lastDrawn - window.lastInput) / 1000")


def median_seconds(user, *actions):
    return statistics.median(seconds(user, action) for action in actions)


def new_user(browser, server):
    user = User(browser, server)
    user.context.add_init_script(NOTE_INPUT)
    return user


def compared(user):
    user.go("Compare").sees("on these wells").page.get_by_text("So far").wait_for(state="detached", timeout=600_000)


def measure(wells, work):
    with sync_playwright() as playwright, Server(work, command=PCU) as server:
        user = new_user(launch(playwright), server).visit("wells")
        start = time.perf_counter()
        user.upload("well_files", sorted(wells.iterdir()))
        taken = {"upload and read": time.perf_counter() - start}
        taken["first stage's trials"] = seconds(user, lambda: user.go("Stages"))
        cluster = user.suggested_cluster()
        taken["pick a cluster"] = median_seconds(user, *[lambda: user.click_node(cluster)] * 3)
        taken["keep it, and the next trials"] = seconds(user, lambda: user.press("Keep Cluster"))
        taken["undo"] = seconds(user, lambda: user.press("Undo"))
        user.go("Prediction")
        taken["consensus"] = seconds(user, lambda: user.predict("consensus"))
        user.widget("well").locator("input").click()
        names = user.page.get_by_role("option").all_text_contents()[:3]
        user.page.keyboard.press("Escape")
        taken["switch well"] = median_seconds(user, *[lambda name=name: user.choose("well", name) for name in names])
        slider = user.widget("threshold").get_by_role("slider")
        taken["move the threshold"] = median_seconds(user, *[lambda: slider.press("ArrowRight")] * 3)
        pages = ("Wells", "Target", "Stages", "Prediction", "Export")
        taken["switch page (slowest)"] = max(seconds(user, lambda page=page: user.go(page)) for page in pages)
        taken["Compare, until the last result"] = seconds(user, lambda: compared(user))
        return taken | {"server peak MB": megabytes(server, "VmHWM")}


def measure_long_well(wells, work):
    frames = """() => new Promise((done) => {
        const times = [];
        const tick = (now) => (times.push(now) < 90 ? requestAnimationFrame(tick) : done(times));
        requestAnimationFrame(tick);
    }).then((times) => { window.frames90 = times; })"""
    with sync_playwright() as playwright, Server(work, command=PCU) as server:
        user = new_user(launch(playwright), server).visit("wells").upload("well_files", sorted(wells.iterdir()))
        user.go("Prediction").predict("paper").page.mouse.move(*user.at_depth("tracks", 2500))
        taken = {"zoom, until redrawn in detail": median_seconds(user, *[lambda: user.page.mouse.wheel(0, -400)] * 5)}
        user.page.mouse.down()
        user.page.evaluate(f"() => {{ ({frames})(); }}")
        user.page.mouse.move(600, 200, steps=90)
        user.page.mouse.up()
        user.page.wait_for_function("window.frames90")
        times = user.page.evaluate("window.frames90")
        return taken | {"frames a second while dragging": 1000 * (len(times) - 1) / (times[-1] - times[0])}


def measure_five_browsers(wells, work):
    """The server's memory before, while and after five browsers each hold a predicted project."""
    with sync_playwright() as playwright, Server(work, command=PCU) as server:
        browser, used = launch(playwright), {}
        for name, count in (("one has come and gone", 1), ("five have come and gone", 5), ("five more have", 5)):
            users = [new_user(browser, server).visit("wells") for _ in range(count)]
            for user in users:
                user.upload("well_files", sorted(wells.iterdir())).go("Prediction").predict("paper")
            used["MB with five at work"] = megabytes(server, "VmRSS")
            for user in users:
                user.context.close()
            time.sleep(42)
            used[f"MB after {name}"] = megabytes(server, "VmRSS")
        return used
