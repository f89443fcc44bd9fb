"""JSON Schemas of any one message that each side sends."""

from collections.abc import Collection, Iterable
from types import ModuleType
from typing import Any, TypeVar, get_args

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from klondike_protocol import messages, requests

_M = TypeVar("_M", bound=BaseModel)

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def type_name(model: type[BaseModel]) -> str:
    name: str = get_args(model.model_fields["type"].annotation)[0]
    return name


def _by_type(package: ModuleType, base: type[_M]) -> dict[str, type[_M]]:
    models = [each for each in vars(package).values() if isinstance(each, type) and issubclass(each, base)]
    typed = [each for each in models if "type" in each.model_fields]
    return {type_name(each): each for each in typed if each.model_fields["type"].annotation is not str}


REQUEST_MODELS = _by_type(requests, requests.Request)
SERVER_MODELS = _by_type(messages, messages.Message)
REPLIES = [model for model in SERVER_MODELS.values() if issubclass(model, messages.Reply)]
EVENTS = [model for model in SERVER_MODELS.values() if not issubclass(model, messages.Reply)]
#: All that can come unasked.
PUSHED = [*(reply for reply in REPLIES if reply.is_event_too), *EVENTS]


def definitions(models: Iterable[type[BaseModel]], at: str = "#/$defs/{model}") -> dict[str, Any]:
    """Return the schemas of some models and of all that they hold, in the form that generators read best."""
    _, schema = models_json_schema([(model, "validation") for model in models], ref_template=at)
    for model in schema["$defs"].values():
        if model.get("additionalProperties") is True:  # it is the default, and would let any misspelling pass
            del model["additionalProperties"]
        for field in model["properties"].values():
            field.pop("title", None)  # each would become a type of its own, with a number
            if "$ref" in field and len(field) > 1:  # and this, a numbered copy of its model
                field["anyOf"] = [{"$ref": field.pop("$ref")}]
    found: dict[str, Any] = schema["$defs"]
    return found


def _one_of(title: str, models: Collection[type[BaseModel]]) -> dict[str, Any]:
    references = [{"$ref": f"#/$defs/{model.__name__}"} for model in models]
    return {"$schema": _DIALECT, "title": title, "$defs": definitions(models), "oneOf": references}


def client_schema() -> dict[str, Any]:
    return _one_of("ClientMessage", REQUEST_MODELS.values())


def known_server_schema() -> dict[str, Any]:
    """For generators that cannot be told to leave the unknown message out."""
    return _one_of("ServerMessage", SERVER_MODELS.values())


def server_schema() -> dict[str, Any]:
    schema = known_server_schema()
    schema["oneOf"].append(
        {
            "description": "A type of message that a later server adds. Ignore it.",
            "type": "object",
            "required": ["type"],
            "properties": {"type": {"type": "string", "not": {"enum": list(SERVER_MODELS)}}},
            # As a type, it would match every message, and so none would narrow by its `type`.
            "tsType": "never",
        }
    )
    return schema
