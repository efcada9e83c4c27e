"""The Ising lesson's notebook in Chromium, beside stock JupyterLite. Needs a built site.

These are wall times, from the start of navigation: run it on a quiet machine.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.link import Link
from tests.benchmarks.stock import stock_distribution, zip_library
from tests.benchmarks.timing import print_table
from tests.benchmarks.visits import first_figure, new_reader, visits
from tests.hosting import SITE, Host

LESSON = "en/symptom-networks/ising-elasso"

# Runs all cells as soon as the notebook has a kernel to send them to.
FIRST_FIGURE = """
if (location.pathname.includes("/notebooks/")) window.firstFigure = (async () => {
  while (!window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  const { sessionContext, context } = jupyterapp.shell.currentWidget;
  await Promise.all([context.ready, sessionContext.ready]);
  jupyterapp.commands.execute("notebook:run-all-cells");
  return new Promise((resolve) => sessionContext.iopubMessage.connect((_, { content }) => {
    const types = Object.keys(content.data ?? {});
    if (types.some((type) => type.startsWith("image/"))) resolve(performance.now() / 1000);
  }));
})();"""


def add_library(distribution):
    """Stock at its best: bionet is in the lock, so it needs no %pip and brings no networkx."""
    zip_library(distribution / "bionet.zip")
    lock = json.loads((distribution / "pyodide-lock.json").read_bytes())
    lock["packages"]["bionet"] = lock["packages"]["numpy"] | {
        "name": "bionet",
        "file_name": "bionet.zip",
        "sha256": hashlib.sha256((distribution / "bionet.zip").read_bytes()).hexdigest(),
        "imports": ["bionet"],
        "depends": ["numpy", "matplotlib"],
    }
    (distribution / "pyodide-lock.json").write_text(json.dumps(lock))


def build_stock(folder):
    """What `jupyter lite build` gives, with Pyodide on the same host."""
    (folder / "files").mkdir()
    (folder / "files" / "lesson.ipynb").write_bytes(
        (SITE / f"lite/files/{LESSON}.ipynb").read_bytes()
    )
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    config = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": config}
    (folder / "jupyter-lite.json").write_text(json.dumps(settings))
    options = ["--apps=notebooks", "--no-sourcemaps", "--output-dir=out"]
    command = [sys.executable, "-m", "jupyterlite_core", "build", *options]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    add_library(stock_distribution(folder / "out" / "pyodide"))
    return folder / "out"


def from_lesson(playwright, url):
    """The usual way in: the button, on a page that has been open for a while."""
    with new_reader(playwright, FIRST_FIGURE) as context:
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector('html[data-runtime="ready"]')
        page.wait_for_timeout(1500)
        page.click('[data-action="open-notebook"]')
        return first_figure(page.wait_for_selector(".bn-notebook iframe").content_frame())


def main():
    with tempfile.TemporaryDirectory() as stock, Host() as host, sync_playwright() as playwright:
        host.mounts["/stock/"] = build_stock(Path(stock))
        urls = (
            f"{host.origin}/stock/notebooks/index.html?path=lesson.ipynb",
            f"{host.url}lite/notebooks/index.html?path={LESSON}.ipynb",
        )

        def seconds(url, count, link):
            return [time for time, _ in visits(playwright, FIRST_FIGURE, host, url, count, link)]

        first, second = zip(*(seconds(url, 2, Link()) for url in urls), strict=True)
        button = from_lesson(playwright, f"{host.url}{LESSON}/")
        slow = [seconds(url, 1, Link(20e6, 0.04))[0] for url in urls]

    cases = [
        ("First visit, in its own tab", first),
        ("First visit, from the lesson's button", (first[0], button)),
        ("Second visit", second),
        ("First visit at 20 Mbit/s and 40 ms", slow),
    ]
    rows = [(case, peer, ours, f"{peer / ours:.2f}×", "≥ 2×") for case, (peer, ours) in cases]
    print_table(["The notebook, to its first figure (s)", "Stock", "Ours", "Ratio", "Target"], rows)
