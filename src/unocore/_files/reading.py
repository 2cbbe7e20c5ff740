"""The one place where files become text, and text becomes data."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from unocore._values.errors import FormatError, UnoError, quote

MOST_NESTING = 32
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'  # The end is optional, so that an open string is scanned once.

Path = str | os.PathLike[str]


def read_file(path: Path, what: str, limit: int) -> str:
    if not isinstance(path, str | os.PathLike):
        raise FormatError("wrong-type", f"Expected the path of a {what}, not {quote(path)}.", argument="path")
    try:
        with open(path, "rb") as file:
            return as_text(file.read(limit + 1), what, limit)
    except FormatError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is not a path"
        raise FormatError(
            "unreadable",
            f"Cannot read the {what} {os.fspath(path)[-200:]!r}: {cause}.",
            path=os.fspath(path),
            cause=cause,
        ) from error


@contextmanager
def named_after(path: Path) -> Iterator[None]:
    """Start any error with the file's name."""
    try:
        yield
    except UnoError as error:
        name = repr(os.path.basename(path))[1:-1]
        raise type(error)(error.code, f"{name}: {error}", **error.details | {"path": os.fspath(path)}) from error


def as_text(content: str | bytes, what: str, limit: int) -> str:
    """Text with no byte-order mark and with plain line ends, whichever way it was saved."""
    if not isinstance(content, str | bytes):
        raise FormatError("wrong-type", f"A {what} must be text, not {quote(content)}.", argument="text")
    if len(content) > limit:
        raise FormatError("too-large", f"A {what} has at most {limit:,} bytes.", limit=limit)
    text = content if isinstance(content, str) else _decoded(content, what)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    # Pasted from a chat, it may still be in its code fence.
    if text.rstrip().endswith("\n```") and (fence := re.match(r"(\s*+)```\w*+", text)):
        return fence[1] + text.rstrip()[fence.end() : -3]
    return text


def _decoded(content: bytes, what: str) -> str:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8")
    if encoding == "utf-8" and 0 in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        sentence = f"Line {line} of the {what} is not valid {encoding.upper()}. Save the file as UTF-8."
        raise FormatError("bad-encoding", sentence, line=line) from error


def check_nesting(text: str, what: str) -> None:
    """Refuse deep brackets before a parser recurses into them."""
    depth = 0
    for bracket in re.sub(rf"{_STRING}|'[^'\n]*+'?|#[^\n]*+|[^\[\]{{}}\"'#]++", "", text):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > MOST_NESTING:
            raise FormatError("too-large", f"A {what} nests at most {MOST_NESTING} deep.", limit=MOST_NESTING)


def _relaxed(text: str) -> str:
    """JSON as people type it, made strict: comments and trailing commas become spaces, so that lines stay put."""

    def blank(match: re.Match[str]) -> str:
        return match[0] if match[0].startswith('"') else re.sub(r"[^\n]", " ", match[0])

    text = re.sub(rf"{_STRING}|(?://|#)[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?|\xa0", blank, text)
    return re.sub(rf"{_STRING}|,(?=\s*+[\]}}])", blank, text)


def parse_json(text: str, what: str) -> Any:
    import json

    def no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise FormatError("bad-syntax", f"The {what} gives {quote(key)} twice.", key=key)
            found[key] = value
        return found

    try:
        try:
            check_nesting(text, what)
            return json.loads(text, object_pairs_hook=no_repeats)
        except json.JSONDecodeError:
            check_nesting(text := _relaxed(text), what)
            return json.loads(text, object_pairs_hook=no_repeats)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it ends too soon" if cut_short else error.msg.lower()
        sentence = f"The {what} is not valid JSON at line {error.lineno}, column {error.colno}: {cause}."
        raise FormatError("bad-syntax", sentence, line=error.lineno) from error
    except FormatError:
        raise
    except (ValueError, RecursionError) as error:
        raise FormatError("too-large", f"The {what} holds a value that is too long or too deep.") from error
