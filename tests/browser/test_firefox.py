"""The core flow in Firefox."""

import pytest

from tests.browser.reader import ISING
from tests.firefox import PROGRAM, Firefox

pytestmark = pytest.mark.skipif(PROGRAM is None, reason="No Firefox on PATH")

CONTROL, HOME = "\ue009", "\ue011"
STATE = "document.documentElement.dataset.runtime"
NOTEBOOK = "document.querySelector('.bn-notebook iframe')?.contentWindow.jupyterapp"


def live(cell, inner=""):
    return f"""document.querySelector('[data-cell="{cell}"] [data-output="live"] {inner}')"""


def test_run_all_a_control_stop_the_notebook_and_offline(host, tmp_path):
    with Firefox(tmp_path) as firefox:

        def run_all():
            firefox.click('[data-action="run-all"]')
            firefox.wait_for(f"{live('phq9', 'img')}?.naturalWidth && {STATE} === 'ready'")
            return firefox.evaluate(f"{live('estimate')}.textContent")

        firefox.goto(f"{host.url}en/{ISING}")
        assert "Edges found: 7 (7 true, 0 false)" in run_all()

        firefox.evaluate("""document.querySelector('input[data-param="n"]').focus()""")
        firefox.press(HOME)
        firefox.wait_for(f"/Edges found: [0-6] /.test({live('estimate')}?.textContent)")
        firefox.wait_for(f"{STATE} === 'ready'")
        fewer = firefox.evaluate(f"{live('estimate')}.textContent")

        firefox.click('[data-action="open-notebook"]')
        firefox.wait_for(f"{NOTEBOOK}?.shell.currentWidget?.sessionContext?.isReady")
        firefox.evaluate(f"void {NOTEBOOK}.commands.execute('notebook:run-all-cells')")
        content = f"{NOTEBOOK}.shell.currentWidget.model.toString()"
        firefox.wait_for(f"{content}.includes('image/svg+xml')")
        assert fewer.split("\n")[0] in firefox.evaluate(content)
        firefox.wait_for(
            f"{NOTEBOOK}.shell.currentWidget.sessionContext.kernelDisplayStatus === 'idle'"
        )
        firefox.click('[data-action="close-notebook"]')

        firefox.evaluate("""document.querySelector('[data-cell="by-hand"]').scrollIntoView()""")
        firefox.click('[data-cell="by-hand"] .cm-line')
        firefox.press(CONTROL, "a")
        firefox.type("while [print(1)]: any(iter(int, 1))")
        firefox.click('[data-cell="by-hand"] [data-action="run"]')
        firefox.wait_for(f"{live('by-hand')}?.textContent.trim() === '1' && {STATE} === 'running'")
        firefox.click('[data-action="stop"]')
        firefox.wait_for(f"{STATE} === 'ready'")

        firefox.click('[data-action="reset"]')
        host.close()
        firefox.goto(f"{host.url}en/{ISING}")
        assert "Edges found: 7 (7 true, 0 false)" in run_all()


def test_an_analysis_of_the_example(host, tmp_path):
    with Firefox(tmp_path) as firefox:
        firefox.goto(f"{host.url}en/analyze/symptoms/")
        firefox.click('[data-action="example"]')
        firefox.wait_for("document.querySelector('[data-understood]')?.textContent")
        firefox.wait_for("document.querySelector('[data-analyze]').dataset.state === 'idle'")
        firefox.click('[data-action="run"]')
        findings = "document.querySelector('[data-result=live] [data-findings]')?.textContent"
        firefox.wait_for(findings)
        assert "33 of 36 possible edges" in firefox.evaluate(findings)
