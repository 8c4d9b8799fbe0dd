"""Run the searches again, and write the committed results or check them for drift."""

import argparse
import hashlib
import json
import sys

from . import c_source, perfect_hash, preflop


def manifest() -> str:
    """The hash keys, with the size and digest of every table that the build makes from them."""
    keys = perfect_hash.search()
    tables = {
        name: {"bytes": len(entries) * bits // 8, "sha256": hashlib.sha256(repr(entries).encode()).hexdigest()}
        for name, (bits, entries) in c_source.all_tables(keys).items()
    }
    return json.dumps({"generator": "python -m tables", "rank_keys": keys, "tables": tables}, indent=2) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tables", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a committed file differs")
    check = parser.parse_args().check
    for path, content in {c_source.MANIFEST: manifest().encode(), **preflop.files()}.items():
        if not check:
            path.write_bytes(content)
        elif path.read_bytes() != content:
            sys.exit(f"{path.name} differs from its generator's output; run `python -m tables`")
        print(f"{path.name}: up to date")


if __name__ == "__main__":
    main()
