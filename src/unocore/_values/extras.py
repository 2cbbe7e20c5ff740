"""Optional dependencies."""

from importlib.util import find_spec


class MissingExtra(ModuleNotFoundError):
    """The command prints this as one line."""


def require(extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            sentence = f"This needs {module}: run pip install '.[{extra}]' in your clone of unocore."
            raise MissingExtra(sentence, name=module)
