"""The packed Python is a whole Python: its snapshot, its patches and its lazy files."""

import json
import random
import zlib

import numpy as np
import pytest

from builder.errors import BuildError
from builder.runtime.interpreter import IDLE_CATCH, with_steady_loop
from builder.runtime.layers import Layer, index_of
from tests.pyodide import run_in_pyodide


def test_each_start_has_its_own_random_numbers_and_a_seed_gives_cpythons():
    code = """
import random, numpy as np
print(random.random(), np.random.random(), np.random.default_rng().random())
print(np.random.default_rng(0).random())
"""
    (*first, seeded), (*second, _) = (run_in_pyodide(code).split() for _ in range(2))
    assert not set(first) & set(second)
    assert float(seeded) == np.random.default_rng(0).random()


def test_libraries_in_the_snapshot_work_with_those_linked_later():
    run_in_pyodide("""
import ctypes, io, numpy as np, matplotlib.ft2font, scipy.linalg
matrix = np.random.default_rng(0).normal(size=(9, 9))
assert np.allclose(scipy.linalg.inv(matrix), np.linalg.inv(matrix))
assert np.allclose(np.fft.ifft(np.fft.fft(matrix)), matrix)
assert ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(lambda x: x + 1)(1) == 2
try:
    matplotlib.ft2font.FT2Font(io.BytesIO(b"no font"))
except RuntimeError:
    pass  # A C++ exception has found its way.
else:
    raise AssertionError
""")


def test_what_the_patches_put_off_still_works():
    run_in_pyodide(r"""
import io, matplotlib.pyplot as plt, numpy as np, pyparsing
figure = plt.figure(layout="constrained")
figure.add_subplot(131, projection="3d").plot([0, 1], [0, 1], [0, 1])
figure.colorbar(figure.add_subplot(132).imshow(np.eye(2)))
figure.add_subplot(133, title=r"$\frac{a}{\beta}$").contour(np.eye(3))
for kind, start in [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")]:
    figure.savefig(file := io.BytesIO(), format=kind)
    assert file.getvalue().startswith(start)
file.seek(0)
assert plt.imread(file).shape == (480, 640, 4)
assert plt.get_cmap("viridis")._repr_png_().startswith(b"\x89PNG")
assert pyparsing.testing is pyparsing.pyparsing_test
assert pyparsing.Word("a").add_parse_action(lambda: "b").parse_string("aa")[0] == "b"
""")


def test_any_shipped_module_imports_and_keeps_its_source_and_docstrings():
    run_in_pyodide("""
import importlib, importlib.metadata, inspect, pathlib, pkgutil, sqlite3, zoneinfo
import bionet, numpy, bionet_font_full
for module in pkgutil.walk_packages(bionet.__path__, "bionet."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
assert "def median" in inspect.getsource(numpy.median) and "median" in numpy.median.__doc__
assert "def fit" in inspect.getsource(bionet.ising.fit)
assert importlib.metadata.version("numpy") == numpy.__version__
assert zoneinfo.ZoneInfo("Asia/Shanghai").key and bionet_font_full.PATH.stat().st_size > 5e6
""")


def test_an_error_in_python_is_an_error_here():
    with pytest.raises(BuildError, match="ZeroDivisionError"):
        run_in_pyodide("1 / 0")


@pytest.mark.parametrize("seed", range(5))
def test_the_index_finds_every_file_in_its_part(tmp_path, seed):
    rng = random.Random(seed)
    sizes = [rng.choice([0, 1, 5000, 800_000]) for _ in range(12)]
    files = {f"{rng.choice('ab')}/{number}": rng.randbytes(n) for number, n in enumerate(sizes)}
    layer = Layer(tmp_path)
    layer.add_group("some", dict(list(files.items())[:5]))
    layer.add_lazy("all", files)
    index = json.loads(index_of([layer]))
    parts = [zlib.decompress((tmp_path / part["name"]).read_bytes()) for part in index["parts"]]
    for path, content in files.items():
        folder, name = path.split("/")
        size, *places = index["tree"][folder][name]
        for part, offset in zip(places[::2], places[1::2], strict=True):
            assert parts[part][offset : offset + size] == content


def test_the_longest_function_alone_gets_a_catch_after_its_locals():
    start = b"\0asm\1\0\0\0" + bytes.fromhex("01 04 01 60 00 00")
    short, locals_, rest = (
        bytes.fromhex("02 00 0b"),
        bytes.fromhex("01 8001 7f"),
        b"\1" * 200 + b"\v",
    )
    module = start + bytes.fromhex("0a d601 03") + short + bytes.fromhex("cd01") + locals_ + rest
    assert with_steady_loop(module + short + b"later") == b"".join(
        [
            *(start, bytes.fromhex("0a e681808000 03"), short, bytes.fromhex("da81808000")),
            *(locals_, IDLE_CATCH, rest, short, b"later"),
        ]
    )
