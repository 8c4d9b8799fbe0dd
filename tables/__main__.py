"""Run the searches again, and write the committed results or check them for drift."""

import argparse
import hashlib
import json
import sys

from . import c_source, omaha_orderings, perfect_hash, preflop


def manifest() -> str:
    """The hash keys, with the size and digest of every table that the build makes from them."""
    keys = perfect_hash.search()
    shared, by_ranking = c_source.all_tables(keys)
    named = shared | {f"{name}.{field}": table for name, own in by_ranking.items() for field, table in own.items()}
    tables = {
        name: {"bytes": len(entries) * bits // 8, "sha256": hashlib.sha256(repr(entries).encode()).hexdigest()}
        for name, (bits, entries) in named.items()
    }
    return json.dumps({"generator": "python -m tables", "rank_keys": keys, "tables": tables}, indent=2) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tables", description=__doc__)
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument("--check", action="store_true", help="write nothing; fail if a committed file differs")
    modes.add_argument(
        "--rewrite-omaha", action="store_true", help="also make the released Omaha orderings again, which takes minutes"
    )
    options = parser.parse_args()
    for path, content in {c_source.MANIFEST: manifest().encode(), **preflop.files()}.items():
        if not options.check:
            path.write_bytes(content)
        elif path.read_bytes() != content:
            sys.exit(f"{path.name} differs from its generator's output; run `python -m tables`")
        print(f"{path.name}: up to date")
    if options.rewrite_omaha:
        omaha_orderings.write()
    if faults := list(omaha_orderings.faults()):
        sys.exit("\n".join(faults))
    print("Omaha orderings: as released")


if __name__ == "__main__":
    main()
