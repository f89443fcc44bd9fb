"""JSON Schemas of any one message that each side sends."""

from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from klondike_protocol.messages import EVENTS, REPLIES
from klondike_protocol.requests import AnyRequest

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def type_name(model: type[BaseModel]) -> str:
    name: str = get_args(model.model_fields["type"].annotation)[0]
    return name


REQUEST_MODELS = {type_name(model): model for model in get_args(AnyRequest)}
SERVER_MODELS = {type_name(model): model for model in (*REPLIES, *EVENTS)}


def _one_of(title: str, models: list[type[BaseModel]]) -> dict[str, Any]:
    references, schema = models_json_schema([(model, "validation") for model in models], title=title)
    return {"$schema": _DIALECT, **schema, "oneOf": list(references.values())}


def client_schema() -> dict[str, Any]:
    return _one_of("A Klondike Race request", list(REQUEST_MODELS.values()))


def server_schema() -> dict[str, Any]:
    schema = _one_of("A Klondike Race reply or event", list(SERVER_MODELS.values()))
    schema["oneOf"].append(
        {
            "description": "A type of message that a later server adds. Ignore it.",
            "type": "object",
            "required": ["type"],
            "properties": {"type": {"type": "string", "not": {"enum": list(SERVER_MODELS)}}},
        }
    )
    return schema
