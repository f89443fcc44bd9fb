"""Write the parts of the docs that follow from the code. A test fails when they are stale."""

import inspect
import json
from pathlib import Path
from typing import Any

from klondike_protocol import limits
from klondike_protocol.errors import CloseCode, ErrorCode
from klondike_protocol.requests import Read
from klondike_protocol.schemas import (
    EVENTS,
    REPLIES,
    REQUEST_MODELS,
    SERVER_MODELS,
    client_schema,
    server_schema,
    type_name,
)
from klondike_server.app.settings import Settings
from klondike_server.app.site import Site
from klondike_server.signin.settings import SignInSettings
from klondike_server.wiring.feature import Route
from klondike_server.wiring.senders import IN_ROOM

DOCS = Path(__file__).resolve().parent.parent / "docs"
_BEGIN, _END = "<!-- generated: make docs -->", "<!-- end -->"
_TWINS = {"configure": "create_room", "edit_tournament": "create_tournament"}


def table(headings: list[str], rows: list[list[Any]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(" ".join(str(cell).split()) for cell in line) + " |" for line in lines)


def type_of(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        name: str = schema["$ref"].rpartition("/")[2]
        return name
    if "anyOf" in schema:
        return " or ".join(map(type_of, schema["anyOf"]))
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if schema["type"] == "array":
        return f"list of {type_of(schema['items'])}"
    if schema.get("maximum", 2**53) <= 10**6:
        return f"{schema['minimum']} to {schema['maximum']}"
    return str(schema.get("format", schema["type"]))


def section(title: str, schema: dict[str, Any], *, omit: tuple[str, ...] = (), note: str = "") -> str:
    rows = []
    for name, field in schema["properties"].items():
        default = "" if field.get("default") is None else f" (`{json.dumps(field['default'])}`)"
        if name not in omit:
            mark = "" if name in schema.get("required", ()) else "?"
            rows.append([f"`{name}`{mark}", type_of(field) + default, field.get("description", "")])
    heading = f"#### {title}\n\n{inspect.cleandoc(schema['description'])}{note}"
    return heading + (f"\n\n{table(['Field', 'Type', 'Meaning'], rows)}" if rows else "")


def route_note(route: Route) -> str:
    where = f" in a {route.origin} room" if route.origin else ""
    if not where and route.sender is IN_ROOM:
        where = " in a room"
    return f"{route.sender.description}{where}" + (f" (`{route.rate.limits[0].name}`)" if route.rate else "")


def protocol_reference() -> str:
    features = Site(Settings(redis=None)).services.features
    own_limits = {name: (int(limit), limit.meaning) for name, limit in features.limits.items()}
    sent, heard = client_schema()["$defs"], server_schema()["$defs"]
    parts = ["### Requests"]
    for name, request in REQUEST_MODELS.items():
        schema = sent.pop(request.__name__)
        if twin := _TWINS.get(name):  # their shared fields stand just above
            shared = REQUEST_MODELS[twin].model_fields
            schema["properties"] = {
                key: each for key, each in schema["properties"].items() if key not in shared
            }
        senders = ", or ".join(route_note(route) for route in features.routes if route.request is request)
        note = f"\n\nFrom {senders}. Reply: `{request.reply}`."
        own = [route for route in features.routes if route.request is request]
        if spoken := sorted({f"`{field}`" for route in own for field in route.speech + route.naming}):
            note += f" Others read its {' and '.join(spoken)}, so a silence and blocked words refuse that."
        if issubclass(request, Read):
            note += " It can be [followed](#following)."
        parts.append(section(f"`{name}`", schema, omit=("type", "id", "follow"), note=note))
    for title, models in (("Replies", REPLIES), ("Events", EVENTS)):
        parts.append(f"### {title}")
        parts += [
            section(f"`{type_name(model)}`", heard[model.__name__], omit=("type", "id")) for model in models
        ]
    messages = {model.__name__ for model in SERVER_MODELS.values()}
    parts += [
        "### Objects",
        *(section(name, schema) for name, schema in (heard | sent).items() if name not in messages),
    ]
    parts += (
        "### Error codes",
        table(["Code", "Meaning"], [[f"`{code}`", code.meaning] for code in ErrorCode]),
    )
    parts += "### Close codes", table(["Code", "Meaning"], [[code.value, code.meaning] for code in CloseCode])
    parts += (
        "### Limits",
        table(
            ["Limit", "Value", "Meaning"],
            [[f"`{name}`", *rest] for name, rest in (limits.DESCRIBED | own_limits).items()],
        ),
    )
    return "\n\n".join(parts)


def settings_table() -> str:
    rows = []
    for name, field in sorted(
        Settings.model_fields.items(), key=lambda each: each[0] in SignInSettings.model_fields
    ):
        default = (
            "your data folder"
            if field.default_factory
            else ""
            if field.default in (None, [])
            else "Discord's and Slack's"
            if name == "webhook_hosts"
            else f"`{field.default}`"
        )
        rows.append([f"`KLONDIKE_{name.upper()}`", default, field.description])
    return table(["Variable", "Default", "Meaning"], rows)


def generated() -> dict[Path, str]:
    """Return what each page with a generated part should hold."""
    pages = {DOCS / "protocol.md": protocol_reference(), DOCS / "operations.md": settings_table()}
    return {path: _with_part(path.read_text("utf-8"), part) for path, part in pages.items()}


def _with_part(page: str, part: str) -> str:
    return f"{page.partition(_BEGIN)[0]}{_BEGIN}\n\n{part}\n\n{_END}{page.partition(_END)[2]}"


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, "utf-8")
