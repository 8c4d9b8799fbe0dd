"""Opening text files as people save them."""

import codecs
import io
import os


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("pokereval.windows", _as_windows_text)


def open_text(path: str | os.PathLike[str]) -> "io.TextIOWrapper[io.BufferedReader]":
    return decode(open(path, "rb"))


def decode(file: io.BufferedReader) -> "io.TextIOWrapper[io.BufferedReader]":
    """UTF-8 or UTF-16, with or without a BOM, and any line ends. Bytes that are no UTF-8 are read as Windows-1252."""
    start = file.peek(2)[:2]
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return io.TextIOWrapper(file, "utf-16", "replace")
    if len(start) == 2 and start.count(0) == 1:
        return io.TextIOWrapper(file, "utf-16-le" if start[0] else "utf-16-be", "replace")
    return io.TextIOWrapper(file, "utf-8-sig", "pokereval.windows")
