"""A variant's options: described for help and forms, and read from what people write."""

from __future__ import annotations

import inspect
import re
import types
import typing
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal

import attrs

from unocore._rules.variant import Range, Variant, broken, described
from unocore._values.errors import RulesError, listed, quote, stopped, suggest, whole
from unocore._values.text import is_printable, slug, squashed

LONGEST_TEXT = 500
LONGEST_LIST = 100
LONGEST_SPEC = 200_000
_TRUTH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_Kind = Literal["integer", "number", "boolean", "text", "choice", "list", "table"]
_KINDS: dict[object, _Kind] = {int: "integer", float: "number", bool: "boolean", str: "text"}


@attrs.frozen(kw_only=True)
class Option:
    """One option of a variant: enough to list it or to build a form for it.

    Attributes:
        name: The field's name.
        kind: `integer`, `number`, `boolean`, `text`, `choice`, `list` or `table`.
        help: Its line of the variant's docstring.
        required: Whether it has no default.
        default: The default as plain JSON data.
        optional: Whether it may be `None`.
        low: The least number allowed, if there is one.
        high: The greatest.
        choices: The values of a `choice`.
        parts: The fields of a `table`, or the one item of a `list`.
    """

    name: str
    kind: _Kind
    help: str = ""
    required: bool = False
    default: Any = None
    optional: bool = False
    low: float | None = None
    high: float | None = None
    choices: tuple[Any, ...] = ()
    parts: tuple[Option, ...] = ()
    _table: type | None = attrs.field(default=None, repr=False)


def _shape(name: str, hint: Any) -> Option:
    origin, args = typing.get_origin(hint), typing.get_args(hint)
    if hint in _KINDS:
        return Option(name=name, kind=_KINDS[hint])
    if origin is Literal:
        return Option(name=name, kind="choice", choices=args)
    if origin is tuple and args[1:] == (...,):
        return Option(name=name, kind="list", parts=(_shape(name, args[0]),))
    if origin in (typing.Union, types.UnionType) and len(args) == 2 and types.NoneType in args:
        return attrs.evolve(_shape(name, args[args[0] is types.NoneType]), optional=True)
    if attrs.has(hint):
        return Option(name=name, kind="table", parts=_options(hint), table=hint)
    wanted = "int, float, bool, str, a Literal, a frozen attrs class, or tuple[X, ...] of those"
    raise TypeError(f"the option {name!r} must be annotated as {wanted}")


@lru_cache(maxsize=256)
def _options(cls: Any) -> tuple[Option, ...]:
    helps = dict(re.findall(r"^\s*(\w+): (.+)$", cls.__doc__ or "", re.MULTILINE))
    options = []
    for field in attrs.fields(cls):
        hint = typing.get_type_hints(cls)[field.name] if isinstance(field.type, str) else field.type
        option = attrs.evolve(_shape(field.name, hint), help=helps.get(field.name, ""))
        if isinstance(field.validator, Range):
            option = attrs.evolve(option, low=field.validator.low, high=field.validator.high)
        default = field.default
        if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
            default = default.factory()
        required = default is attrs.NOTHING
        options.append(attrs.evolve(option, required=required, default=None if required else written(default)))
    return tuple(options)


def options_of(cls: type[Variant]) -> tuple[Option, ...]:
    try:
        return _options(cls)  # type: ignore[arg-type]
    except Exception as error:
        raise broken(cls.name, described(error)) from error


def help_of(cls: type[Variant]) -> str:
    """The docstring on one line, without the help of its options."""
    starts = tuple(f"{field.name}: " for field in attrs.fields(cls))
    lines = inspect.cleandoc(cls.__doc__ or "").splitlines()
    return " ".join(" ".join(line for line in lines if not line.strip().startswith(starts)).split())


def written(value: Any) -> Any:
    """An option's value, or all of a variant's, as plain JSON data."""
    if attrs.has(type(value)):
        return {field.name: written(getattr(value, field.name)) for field in attrs.fields(type(value))}
    return [written(item) for item in value] if isinstance(value, tuple | list) else value


def _bad(variant: str, where: str, problem: str, **details: object) -> RulesError:
    sentence = f"{variant}: {where}{stopped(problem)}"
    return RulesError("bad-option", sentence, variant=variant, option=where.strip(" :"), **details)


def _scalar(option: Option, value: object) -> object:
    """The value that was meant, or None."""
    word = unicodedata.normalize("NFKC", value).strip() if isinstance(value, str) and len(value) < 100 else ""
    if option.kind == "boolean":
        return value if isinstance(value, bool) else _TRUTH.get(str(value) if value in (0, 1) else word.lower())
    if option.kind == "choice":
        meant = word or (str(value) if whole(value) is not None and value in option.choices else "?")
        return next((choice for choice in option.choices if squashed(str(choice)) == squashed(meant)), None)
    if option.kind == "text":
        text = unicodedata.normalize("NFC", " ".join(value.split())) if isinstance(value, str) else None
        return text if text is not None and len(text) <= LONGEST_TEXT and is_printable(text) else None
    if re.fullmatch(r"[+-]?\d{1,3}([ _]\d{3})+|[+-]?\d+", word):
        value = int(word.replace(" ", ""))
    elif option.kind == "number" and re.fullmatch(r"[+-]?\d*\.\d+(e-?\d+)?|[+-]?\d+e-?\d+", word):
        value = float(word)
    number = value if isinstance(value, float) else whole(value)
    if number is None or not abs(number) < 10**15:
        return None
    return float(number) if option.kind == "number" else int(number) if number == int(number) else None


def _read(variant: str, where: str, option: Option, value: Any) -> object:
    if option.optional and (value is None or (option.kind != "text" and str(value).lower() in ("none", "null"))):
        return None
    if option.kind == "table" and isinstance(value, Mapping):
        return _build(variant, f"{where}: ", option._table, option.parts, value)
    if option.kind == "list" and not isinstance(value, list | tuple):
        value = [value]
    if option.kind == "list" and len(value) <= LONGEST_LIST:
        return tuple([_read(variant, f"{where} #{n}", option.parts[0], item) for n, item in enumerate(value, 1)])
    if option.kind not in ("list", "table") and (meant := _scalar(option, value)) is not None:
        return meant
    wanted = {
        "integer": "a whole number",
        "number": "a number",
        "boolean": "true or false",
        "text": f"text of up to {LONGEST_TEXT} characters, with no control characters",
        "choice": listed(option.choices, "or"),
        "list": f"a list of up to {LONGEST_LIST}",
        "table": f"a table with {listed(part.name for part in option.parts)}",
    }[option.kind]
    bounds = "" if option.low is None else f" from {option.low} to {option.high}"
    allowed = (
        {"choices": option.choices} if option.choices else {"low": option.low, "high": option.high} if bounds else {}
    )
    raise _bad(variant, f"{where} ", f"must be {wanted}{bounds}, not {quote(value)}", kind=option.kind, **allowed)


def _build(variant: str, where: str, cls: Any, options: tuple[Option, ...], given: Mapping[Any, Any]) -> Any:
    known = {squashed(option.name): option for option in options}
    values: dict[str, object] = {}
    for key, value in given.items():
        if (option := known.get(squashed(str(key)))) is None:
            hint = suggest(slug(str(key)), (option.name for option in options))
            sentence = f"{variant}: {where}unknown option {quote(key)}. {hint}"
            raise RulesError("unknown-option", sentence, variant=variant, option=key)
        if option.name in values:
            raise _bad(variant, f"{where}{option.name} ", "is given twice")
        values[option.name] = _read(variant, where + option.name, option, value)
    for option in options:
        if option.required and option.name not in values:
            raise _bad(variant, f"{where}{option.name} ", "must be given")
    try:
        return cls(**values)
    except (ValueError, TypeError) as error:  # What validators raise.
        if isinstance(error, RulesError) and error.details.get("variant"):
            raise
        problem = str(error) if isinstance(error, RulesError) or not error.args else str(error.args[0])
        refusal = _bad(variant, where, problem)
        if isinstance(error, RulesError) and "option" in error.details:
            refusal.details |= error.details | {"variant": variant, "option": where + error.details["option"]}
        raise refusal from error
    except Exception as error:
        raise broken(variant, described(error)) from error


def configure(cls: type[Variant], given: Mapping[Any, Any]) -> Variant:
    """The variant with these options, which may be spelt as people spell them."""
    variant: Variant = _build(cls.name, "", cls, options_of(cls), given)
    return variant


def split_spec(spec: str) -> tuple[str, dict[str, object]]:
    """The name and options of `name:option=value,...`. A value that starts with `[`, `{` or `"` is JSON."""
    if len(spec) > LONGEST_SPEC:
        raise RulesError("too-large", f"A variant is written in at most {LONGEST_SPEC:,} characters.")
    name, _, rest = spec.partition(":")
    given: dict[str, object] = {}
    while rest := rest.lstrip(", \t").rstrip():
        key, equals, rest = rest.partition("=")
        key, rest = key.strip(), rest.lstrip()
        if not equals or "," in key or key in given or len(given) >= LONGEST_LIST:
            sentence = f"Cannot read {quote(spec)}: write name:option=value,option=value, with each option once."
            raise RulesError("bad-option", sentence, variant=name, option=key)
        if rest.startswith(("[", "{", '"')):
            import json

            try:
                given[key], end = json.JSONDecoder().raw_decode(rest)
            except (ValueError, RecursionError) as error:
                sentence = f"Cannot read {quote(spec)}: the value of {quote(key)} is not valid JSON."
                raise RulesError("bad-option", sentence, variant=name, option=key) from error
            rest = rest[end:]
        else:
            value, _, rest = rest.partition(",")
            given[key] = None if value.strip() == "null" else value.strip()
    return name, given


def spec_of(variant: Variant, *, complete: bool = False) -> str:
    """The text that `split_spec` reads: with the options that differ from their defaults, or with all."""
    import json

    values = written(variant)
    parts = []
    for option in options_of(type(variant)):
        value = values[option.name]
        if complete or option.required or value != option.default:
            bare = isinstance(value, str) and value != "null" and re.fullmatch(r"[\w-]+", value)
            parts.append(f"{option.name}={value if bare else json.dumps(value, ensure_ascii=False)}")
    return variant.name + (f":{','.join(parts)}" if parts else "")
