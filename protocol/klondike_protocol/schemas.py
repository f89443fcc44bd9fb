"""JSON Schemas of any one message that each side sends."""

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
