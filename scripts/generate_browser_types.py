"""Write the browser client's protocol types from the schemas. A test fails when they are stale."""

import json
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from klondike_protocol.messages import RoomEvent
from klondike_protocol.schemas import (
    PUSHED,
    REQUEST_MODELS,
    SERVER_MODELS,
    client_schema,
    server_schema,
    type_name,
)

ROOT = Path(__file__).resolve().parent.parent
TYPES = ROOT / "clients/web/protocol.d.ts"
_BANNER = "// Generated from the protocol's schemas by `make types`. Do not edit."

Schema = dict[str, Any]


def adapted_model(model: Schema) -> Schema:
    """Close a model: one that allows unknown fields would allow a misspelt one."""
    fields = {name: adapted_field(field) for name, field in model["properties"].items()}
    return model | {"properties": fields, "additionalProperties": False}


def adapted_field(field: Schema) -> Schema:
    if field.get("additionalProperties") == {"type": "integer"}:
        return field | {"tsType": "Record<string, number>"}
    return field


def reference(model: type[BaseModel]) -> Schema:
    return {"$ref": f"#/$defs/{model.__name__}"}


def lookup(description: str, models: Iterable[tuple[str, type[BaseModel]]]) -> Schema:
    fields = {name: reference(model) for name, model in models}
    return {
        "description": description,
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def combined_schema() -> Schema:
    sent, heard = client_schema()["$defs"], server_schema()["$defs"]
    events = {type_name(model): model for model in PUSHED}
    lookups = {
        "Requests": lookup("Each request, by its type.", REQUEST_MODELS.items()),
        "Replies": lookup(
            "The reply to each type of request, unless it is refused.",
            ((name, SERVER_MODELS[request.reply]) for name, request in REQUEST_MODELS.items()),
        ),
        "Events": lookup("Each event, by its type.", events.items()),
        "RoomEvents": lookup(
            "The events that name a room.",
            ((name, model) for name, model in events.items() if issubclass(model, RoomEvent)),
        ),
    }
    if shared := sent.keys() & heard.keys() | (sent | heard).keys() & lookups.keys():
        raise ValueError(f"Two types would share a name: {', '.join(sorted(shared))}.")
    models = {name: adapted_model(model) for name, model in (sent | heard).items()}
    # The served schema's entry for unknown types is left out, or nothing would narrow by `type`.
    messages = {"title": "ServerMessage", "oneOf": [reference(model) for model in SERVER_MODELS.values()]}
    roots = [messages, *(schema | {"title": name} for name, schema in lookups.items())]
    # Only what the root leads to is generated.
    return {
        "title": "Protocol",
        "type": "object",
        "properties": {root["title"]: root for root in roots},
        "additionalProperties": False,
        "$defs": models,
    }


def generated() -> str:
    command = ["node", "node_modules/.bin/json2ts", "--bannerComment", _BANNER, "--style.printWidth", "110"]
    schema = json.dumps(combined_schema())
    return subprocess.check_output(command, input=schema, cwd=ROOT, encoding="utf-8")


if __name__ == "__main__":
    TYPES.write_text(generated(), "utf-8")
