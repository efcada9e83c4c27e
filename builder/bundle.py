"""Bundle the page's scripts and styles into `site/static/`."""

from pathlib import Path

from .paths import ASSETS, BUILDER
from .tools import node_modules, run


def bundle(entries: list[Path], out: Path) -> None:
    workers = ASSETS / "runtime" / "workers"
    run("node", BUILDER / "bundle.mjs", node_modules(), workers, out, *entries)


def bundle_assets(site: Path) -> None:
    bundle(sorted((ASSETS / "entries").iterdir()), site / "static")
