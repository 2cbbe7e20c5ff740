"""Rules files, in TOML or JSON."""

from __future__ import annotations

import re
from typing import Any

from unocore._files.reading import MOST_NESTING, Path, as_text, check_nesting, named_after, parse_json, read_file
from unocore._rules.options import split_spec
from unocore._rules.registry import Plugins
from unocore._rules.resolving import make_rules
from unocore._rules.rules import Rules
from unocore._values.errors import FormatError, RulesError, UnoError, quote, suggest
from unocore._values.text import slug, squashed

RULES_VERSION = 1
LARGEST_RULES = 200_000
_WHAT = "rules file"


def load_rules(path: Path, plugins: Plugins = ()) -> Rules:
    """Read `Rules` from a TOML or JSON file. Its content decides which, not its name.

    Raises:
        FormatError: The file cannot be read.
        RulesError: Its variants cannot make a game.
    """
    text = read_file(path, _WHAT, LARGEST_RULES)
    with named_after(path):
        return parse_rules(text, plugins)


def parse_rules(text: str | bytes, plugins: Plugins = ()) -> Rules:
    """Read `Rules` from the content of a rules file, as `load_rules` does."""
    text = as_text(text, _WHAT, LARGEST_RULES)
    is_json = re.match(r'(?:\s|#[^\n]*+)*+(?:[{/]|\[\s*+(?:\{|\]|"[^"\n]*+"\s*+[,\]]\s*+(?!\w)))', text)
    data = parse_json(text, _WHAT) if is_json else _parse_toml(text)
    try:
        return make_rules(_variants(data), plugins)
    except UnoError as error:
        if (line := _line_of(text, error)) is None:
            raise
        raise type(error)(error.code, f"Line {line}: {error}", **error.details, line=line) from error


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    check_nesting(text, _WHAT)
    # Dotted keys nest too, and tomllib takes quadratic time over them.
    for number, source in enumerate(text.split("\n"), 1):
        if (
            source.count(".") > MOST_NESTING
            and re.sub(r'"(?:[^"\\]|\\.)*+"|\'[^\']*+\'|#.*', "", source).count(".") > MOST_NESTING
        ):
            sentence = f"Line {number} has too many dots: a {_WHAT} nests at most {MOST_NESTING} deep."
            raise FormatError("too-large", sentence, limit=MOST_NESTING, line=number)
    try:
        return tomllib.loads(text.replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        found = re.search(r"line (\d+)", str(error))
        line = int(found[1]) if found else text.count("\n") + 1
        source = text.split("\n")[line - 1].strip()
        hint = 'Text needs straight quotes, as in mode = "any", and true and false are lower case.'
        hint = hint if "Invalid value" in str(error) else "A name with spaces needs quotes." if " " in source else ""
        sentence = f"Line {line} is not valid TOML: {quote(source)}. {str(error).partition(' (at ')[0][:100]}. {hint}"
        raise FormatError("bad-syntax", sentence.strip(), line=line) from error


def _variants(data: Any) -> dict[str, Any]:
    if not isinstance(data, dict | list):
        raise FormatError("bad-rules", f"A {_WHAT} must hold a table of variants, not {quote(data)}.")
    items: list[Any] = []
    for key, value in data.items() if isinstance(data, dict) else [("variants", data)]:
        if squashed(key) in ("variants", "variant"):
            items += value if isinstance(value, list) else [value]
        elif squashed(key) != "version":
            hint = suggest(slug(key), ["variants"])
            if not hint.endswith("?"):
                hint = (
                    f"Write a variant as [variants.{slug(key)[:40]}]."
                    if isinstance(value, dict)
                    else "Only 'variants' and 'version' may stand at the top."
                )
            raise FormatError("bad-rules", f"Unknown key {quote(key)}. {hint}", key=key)
        elif value not in (RULES_VERSION, str(RULES_VERSION)):
            sentence = f"This {_WHAT} has version {quote(value)}, and this unocore reads {RULES_VERSION}."
            raise FormatError("newer-format", sentence, key=key, version=value)
    found: dict[str, Any] = {}
    for item in items:
        if not isinstance(item, str | dict):
            raise FormatError("bad-rules", f"A variant must be a name or a table, not {quote(item)}.")
        for name, options in item.items() if isinstance(item, dict) else [split_spec(item)]:
            options = {} if options is True or options is None else options
            if options is not False and found.setdefault(name, options) != options:
                raise RulesError("duplicate-variant", f"{quote(name)} is named twice. Name it once.", variant=name)
    return found


def _line_of(text: str, error: UnoError) -> int | None:
    """The line that the error is about: its option after its variant, or else its variant."""
    variant = error.details.get("variant") or error.details.get("key") or error.details.get("variants", [None])[-1]
    if not isinstance(variant, str):
        return None
    lines = [squashed(line) if not line.lstrip().startswith(("#", "//")) else "" for line in text.split("\n")]
    found, start = None, 0
    # An option is a path such as `cards #2: target`, where the number counts repeats of the name.
    path = re.findall(r"([^#:]+)(?:#(\d+))?", str(error.details.get("option") or ""))
    for word, repeat in [(variant, ""), *path]:
        hits = [n for n in range(start, len(lines)) if squashed(word) and squashed(word) in lines[n]]
        if repeat:
            hits = [n for n in hits if lines[n].startswith("[[")][int(repeat) - 1 :] or hits
        elif found is not None:
            hits = [n for n in hits if re.search(rf"{re.escape(squashed(word))}[\"']?[=:]", lines[n])]
        if hits:
            found = start = hits[0]
    return None if found is None else found + 1
