"""Importing, the choice of kernel, and the examples and docs."""

import doctest
import json
import re
from pathlib import Path

import pytest

from support import HAS_AVX2, run_python

ROOT = Path(__file__).parents[1]


def test_import_leaves_heavy_modules_alone():
    code = "import sys, numpy; before = set(sys.modules); import pokereval; print(*set(sys.modules) - before)"
    loaded = set(run_python("-c", code).stdout.split())
    assert "pokereval.batch" in loaded
    assert not loaded & {
        "rich",
        "argparse",
        "concurrent.futures",
        "numpy.random",
        "numpy.ma",
        "decimal",
        "pokereval.game",
    }


def test_the_environment_chooses_the_kernel(kernel):
    code = "import pokereval; print(pokereval.active_kernel())"
    assert run_python("-c", code, POKEREVAL_KERNEL=kernel).stdout.strip() == kernel


def test_the_fastest_kernel_is_the_default():
    chosen = run_python("-c", "import pokereval; print(pokereval.active_kernel())", POKEREVAL_KERNEL="").stdout
    assert chosen.strip() == ("avx2" if HAS_AVX2 else "portable")


def test_an_unknown_kernel_is_refused():
    assert "use auto, avx2 or portable" in run_python("-c", "import pokereval", POKEREVAL_KERNEL="sse9").stderr


def test_table_sizes():
    tables = json.loads((ROOT / "tables/manifest.json").read_text())["tables"]
    omaha = sum(table["bytes"] for name, table in tables.items() if "OMAHA" in name)
    assert omaha <= 3_000_000
    assert sum(table["bytes"] for table in tables.values()) - omaha <= 512_000


@pytest.mark.parametrize("example", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_examples_run(example):
    done = run_python(example)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout


PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if ">>>" in page.read_text("utf-8")]


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_docs_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub("^```.*$", "", page.read_text("utf-8"), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0
