"""The public surface is pinned in api.txt. A line there may gain arguments, and none may ever go."""

import argparse
import inspect
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import attrs

import unocore
from helpers import SHIPPED
from unocore._cli.main import parser
from unocore._engine.chance import Chance

MODULES = ["", ".events", ".hooks", ".bots", ".simulation", ".testing", ".testing.strategies", ".adapters.pettingzoo"]
MADE_BY_USERS = {"Card", "Color", "Action", "Effect", "Record", "RandomBot", "HeuristicBot", "SearchBot", "UnoError"}


def signature(function):
    parameters = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    return str(inspect.Signature([each for each in parameters if each.name != "self"]))


def describe_class(path, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("unocore")]
    parents = [base.__name__ for base in cls.__mro__[1:-1] if base.__name__[0] != "_" and base.__name__ != "Piles"][:1]
    yield f"class {path}{signature(cls) if cls.__name__ in MADE_BY_USERS else ''}{''.join(f' < {p}' for p in parents)}"
    names = {name for base in ours for name in (*vars(base), *vars(base).get("__annotations__", ()))}
    names |= set(re.findall(r"^ {4,8}(\w+): ", (cls.__doc__ or "").partition("Attributes:")[2], re.MULTILINE))
    inherited = set(dir(unocore.State)) if cls is unocore.Table else set()
    for name in sorted(name for name in names - inherited if not name.startswith("_")):
        member = inspect.getattr_static(cls, name, None)
        is_kind = name == "kind" and isinstance(member, str)
        yield f"{path}.{name}{signature(member) if inspect.isfunction(member) else f' = {member}' * is_kind}"


def surface():
    for module in (import_module(f"unocore{name}") for name in MODULES):
        for name in sorted(module.__all__):
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            if inspect.isclass(value):
                yield from describe_class(path, value)
            else:
                yield f"{path}{signature(value) if inspect.isfunction(value) else ''}"
    yield from describe_class("unocore.Table.random", Chance)
    for info in unocore.list_variants():
        if info.name in SHIPPED:
            yield f"variant {info.name}"
            steps = unocore.make_rules([info.name])._hooks.steps  # Saves name them.
            yield from (f"variant {owner} step {name}" for owner, name in sorted(steps) if owner == info.name)
            for option in info.options:
                parts = [part.name for item in option.parts for part in item.parts]
                allowed = (
                    option.choices or parts or (option.kind if option.low is None else f"{option.low}..{option.high}")
                )
                yield f"variant {info.name}:{option.name}={'...' if parts else option.default} {allowed}"
    commands = next(action for action in parser()._actions if isinstance(action, argparse._SubParsersAction))
    for name, command in commands.choices.items():
        for action in command._actions[1:]:
            yield f"command {name} {' '.join([*action.option_strings, action.metavar or '']).strip()}"
    yield from (f"view json {key}" for key in unocore.json_schema("view")["required"])
    yield from (f"setting {field.name}={field.default}" for field in attrs.fields(unocore.Settings))


def test_the_public_surface_is_as_pinned():
    pinned, lines = Path(__file__).with_name("api.txt"), list(surface())
    if os.environ.get("REWRITE_API"):
        pinned.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == pinned.read_text("utf-8").splitlines()


def test_importing_the_package_loads_only_attrs_and_pluggy():
    code = (
        "import sys; old = set(sys.modules); import unocore; print(*{n.split('.')[0] for n in set(sys.modules) - old})"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded - sys.stdlib_module_names - {"typing_extensions"} == {"attr", "attrs", "pluggy", "unocore"}
