"""The lesson page in Chromium, beside a bare page that loads stock Pyodide. Needs a built site.

These are wall times, from the start of navigation: run it on a quiet machine.
"""

import json
import shutil
import statistics
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from builder.lesson import read_lesson
from tests.benchmarks.link import Link
from tests.benchmarks.stock import stock_distribution, zip_library
from tests.benchmarks.timing import print_table
from tests.benchmarks.visits import PATIENCE_MS, visits
from tests.hosting import Host, chromium_options

LESSONS = ("ising-elasso", "lasso-prior")
REPEATS = 3

STOCK_PAGE = """<!doctype html><div data-output="live"></div><script>
new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([data], { type: "image/svg+xml" }));
  image.decode().then(() => document.querySelector("div").append(image));
};
</script>"""

# Presses Run all as soon as it can be pressed.
FIRST_FIGURE = """
window.firstFigure = new Promise((resolve) => {
  let pressed = false;
  new MutationObserver(() => {
    const runAll = document.querySelector('[data-action="run-all"]:enabled');
    if (runAll && !pressed) (pressed = true), queueMicrotask(() => runAll.click());
    if (document.querySelector('[data-output="live"] img')) resolve(performance.now() / 1000);
  }).observe(document, { childList: true, subtree: true, attributeFilter: ["disabled"] });
});"""

MOVE_SLIDER = """([cell, steps]) => new Promise((resolve) => {
  const figure = () => document.querySelector(`[data-cell="${cell}"] [data-output="live"] img`);
  const [old, start] = [figure().src, performance.now()];
  new MutationObserver(() => {
    if (figure() && figure().src !== old) resolve((performance.now() - start) / 1000);
  }).observe(document, { childList: true, subtree: true });
  const slider = document.querySelector('input[data-param="n"]');
  slider.stepUp(steps);
  for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
})"""


def write_stock_page(folder, lesson):
    """It loads only the packages that the lesson imports, and has no theme or editor to load."""
    stock_distribution(folder / "pyodide")
    cells = [cell.code for cell in lesson.cells]
    packages = ["numpy", "matplotlib", *["networkx"] * any("networkx" in code for code in cells)]
    (folder / "lesson.json").write_text(json.dumps({"cells": cells, "packages": packages}))
    (folder / "index.html").write_text(STOCK_PAGE)
    shutil.copy(Path(__file__).with_name("stock_page.js"), folder / "worker.js")
    zip_library(folder / "bionet.zip")


def slider_seconds(browser, host, lesson):
    page = browser.new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.goto(f"{host.url}{lesson.language}/{lesson.path}/")
    page.click('[data-action="run-all"]')
    page.wait_for_selector('[data-output="live"] img')
    times = []
    for steps in (1, 1, 1, -1, -1, -1, -1):
        page.wait_for_selector('html[data-runtime="ready"]')
        times.append(page.evaluate(MOVE_SLIDER, [lesson.tagged("main")[0].id, steps]))
    page.context.close()
    return statistics.median(times)


def main():
    lessons = [read_lesson(name, "en") for name in LESSONS]
    with tempfile.TemporaryDirectory() as stock, Host() as host, sync_playwright() as playwright:
        write_stock_page(Path(stock), lessons[0])
        host.mounts["/stock/"] = Path(stock)
        urls = (f"{host.origin}/stock/", f"{host.url}en/{lessons[0].path}/")
        visit = partial(visits, playwright, FIRST_FIGURE, host)
        runs = [[visit(url, 2, Link()) for url in urls] for _ in range(REPEATS)]
        slow = [visit(url, 1, Link(20e6, 0.04))[0] for url in urls]
        _, chinese = visit(f"{host.url}zh/{lessons[0].path}/", 1, Link(20e6, 0.04))[0]
        host.intercept = None
        browser = playwright.chromium.launch(**chromium_options())
        sliders = [slider_seconds(browser, host, lesson) for lesson in lessons]
        browser.close()

    first, second = ([min(run[side][v][0] for run in runs) for side in (0, 1)] for v in (0, 1))
    cases = [
        ("First visit (s)", first, "≥ 2.5×"),
        ("Second visit (s)", second, "≥ 3×"),
        ("First visit at 20 Mbit/s and 40 ms (s)", [seconds for seconds, _ in slow], "≥ 2×"),
        ("Sent before that figure (MB)", [megabytes for _, megabytes in slow], "≤ 15 MB"),
    ]
    rows = [(case, peer, ours, f"{peer / ours:.2f}×", goal) for case, (peer, ours), goal in cases]
    rows.append(("The same on the Chinese page (MB)", "", chinese, "", "≤ 15 MB"))
    for name, seconds in zip(LESSONS, sliders, strict=True):
        rows.append((f"A moved slider, {name} (s)", "", seconds, "", "about 0.3 s"))
    print_table(["To the first live figure", "Stock", "Ours", "Ratio", "Target"], rows)
