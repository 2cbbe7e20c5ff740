"""An mkdocs hook that fills in the catalogue from the plugins, and the table of events from their classes."""

import json

import attrs

import unocore
from unocore import events


def conflicts(name, names):
    for other in names:
        try:
            unocore.make_rules([name, other])
        except unocore.RulesError as error:
            yield other, error.details["reason"]


def entry(info, names, games):
    lines = [f"### {info.name}", "", info.help, ""]
    if info.includes:
        lines += [f"It includes {', '.join(f'[{name}](#{name})' for name in info.includes)}.", ""]
    if info.options:
        lines += ["| Option | Default | Values | Meaning |", "|---|---|---|---|"]
    for option in info.options:
        values = (
            f"{option.low} to {option.high}" if option.low is not None else ", ".join(option.choices) or option.kind
        )
        default = "" if option.kind == "list" else f"`{json.dumps(option.default).strip(chr(34))}`"
        lines.append(f"| `{option.name}` | {default} | {values} | {option.help} |")
    refused = list(conflicts(info.name, [name for name in names if not (info.is_game and name in games)]))
    if refused:
        lines += ["", "Refused with:", ""]
        lines += [f"- [{other}](#{other}): {reason}." for other, reason in refused]
    return "\n".join(lines)


def event_table():
    lines = ["| Kind | Class | Fields | Meaning |", "|---|---|---|---|"]
    for cls in (getattr(events, name) for name in events.__all__ if name not in ("Event", "Moved")):
        fields = ", ".join(f"`{field.name}`" for field in attrs.fields(cls) if field.name != "audience")
        fields = "As `Moved`" if issubclass(cls, events.Moved) else fields
        lines.append(f"| `{cls.kind}` | `{cls.__name__}` | {fields} | {cls.__doc__} |")
    return "\n".join(lines)


def on_page_markdown(markdown, **_):
    if "<!-- events -->" in markdown:
        return markdown.replace("<!-- events -->", event_table())
    if "<!-- games -->" not in markdown:
        return markdown
    infos = [info for info in unocore.list_variants() if not info.error]
    names, games = [info.name for info in infos], [info.name for info in infos if info.is_game]
    for mark, is_game in (("<!-- games -->", True), ("<!-- house rules -->", False)):
        markdown = markdown.replace(mark, "\n\n".join(entry(i, names, games) for i in infos if i.is_game == is_game))
    return markdown
