"""Time a new reader's visits, in a page whose `window.firstFigure` resolves to seconds."""

import tempfile
from contextlib import contextmanager

from tests.hosting import chromium_options

PATIENCE_MS = 120_000


@contextmanager
def new_reader(playwright, script):
    with tempfile.TemporaryDirectory() as profile:
        # Only a profile on disk has the HTTP cache and the code cache that a reader has.
        context = playwright.chromium.launch_persistent_context(profile, **chromium_options())
        with context:
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(script)
            yield context


def first_figure(frame):
    return frame.wait_for_function("window.firstFigure").json_value()


def visits(playwright, script, host, url, count, link):
    """Seconds and megabytes to the first figure, for each visit."""
    host.intercept = link.serve
    results = []
    with new_reader(playwright, script) as context:
        for visit in range(1, count + 1):
            page = context.new_page()
            page.wait_for_timeout(300)
            link.sent = 0
            page.goto(url, wait_until="commit")
            results.append((first_figure(page), link.sent / 1e6))
            if visit < count:
                page.wait_for_timeout(1500)
            page.close()
    return results
