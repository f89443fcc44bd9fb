"""The protocol as an AsyncAPI 3 document, from the server's point of view."""

import inspect
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from klondike_protocol.limits import PROTOCOL_VERSION
from klondike_protocol.schemas import PUSHED, REQUEST_MODELS, SERVER_MODELS

_CHANNEL = {"$ref": "#/channels/socket"}


def asyncapi_document() -> dict[str, Any]:
    models = [*REQUEST_MODELS.values(), *SERVER_MODELS.values()]
    _, schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )
    operations: dict[str, Any] = {
        name: {
            "action": "receive",
            "channel": _CHANNEL,
            "messages": _references(model),
            "reply": {
                "channel": _CHANNEL,
                "messages": _references(SERVER_MODELS[model.reply], SERVER_MODELS["error"]),
            },
        }
        for name, model in REQUEST_MODELS.items()
    }
    operations["events"] = {
        "action": "send",
        "channel": _CHANNEL,
        "messages": _references(*PUSHED),
    }
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Klondike Race",
            "version": str(PROTOCOL_VERSION),
            "description": "One JSON object a text frame. Each request gets exactly one reply, in order.",
            "license": {"name": "MIT"},
        },
        "defaultContentType": "application/json",
        "servers": {
            "node": {"host": "{host}", "protocol": "ws", "variables": {"host": {"default": "127.0.0.1:8765"}}}
        },
        "channels": {
            "socket": {"address": "/ws", "messages": {model.__name__: _message(model) for model in models}}
        },
        "operations": operations,
        "components": {"schemas": schemas["$defs"]},
    }


def _message(model: type[BaseModel]) -> dict[str, Any]:
    return {"summary": inspect.getdoc(model), "payload": {"$ref": f"#/components/schemas/{model.__name__}"}}


def _references(*models: type[BaseModel]) -> list[dict[str, str]]:
    return [{"$ref": f"#/channels/socket/messages/{model.__name__}"} for model in models]
