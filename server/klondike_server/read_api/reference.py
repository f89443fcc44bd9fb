"""The API's OpenAPI document, and a page made from it."""

import re
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from klondike_protocol.limits import PROTOCOL_VERSION
from klondike_protocol.schemas import REQUEST_MODELS, SERVER_MODELS, definitions
from klondike_server.read_api.endpoints import ENDPOINTS, REPLAYS, Endpoint

_AT = "#/components/schemas/"
_ABOUT = (
    "Everything public on this server, as JSON, from any origin and with no identity. Bodies have the "
    "shapes of the socket's replies. To read a private club, send a member's token as a Bearer token. "
    "Page with offset and limit, and send If-None-Match to be spared what has not changed."
)
_ERRORS = {
    "400": "A field is wrong, and the error names it.",
    "403": "The token is void, or its player is banned.",
    "404": "There is no such thing, or it is private.",
    "409": "It is too early: the deal is still secret.",
    "429": "Too many reads from this address. Retry-After says how long to wait.",
    "503": "The server cannot reach its live store or its database.",
}
_PROBLEM = {
    "type": "object",
    "description": "A refusal.",
    "required": ["code", "message"],
    "properties": {"code": {"type": "string"}, "message": {"type": "string"}, "field": {"type": "string"}},
}


def _json(description: str, name: str) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": {"$ref": _AT + name}}}}


def _parameter(name: str, field: dict[str, Any], place: str) -> dict[str, Any]:
    """A query has no null: leaving a field out means the same."""
    kinds = [each for each in field.get("anyOf", [field]) if each.get("type") != "null"]
    schema = {key: value for key, value in kinds[0].items() if key != "description" and value is not None}
    about = {"description": field["description"]} if "description" in field and place == "query" else {}
    return {"name": name, "in": place, "required": place == "path", "schema": schema, **about}


def _operation(endpoint: Endpoint, *, as_csv: bool) -> dict[str, Any]:
    model = REQUEST_MODELS[endpoint.request]
    fields = definitions([model])[model.__name__]["properties"]
    found = _json(endpoint.summary, SERVER_MODELS[endpoint.answer].__name__)
    if as_csv:
        found["content"] = {"text/csv": {"schema": {"type": "string"}}}
    return {
        "operationId": "_".join(re.findall(r"\w+", endpoint.path)) + ("_csv" if as_csv else ""),
        "summary": endpoint.summary + (", as CSV: every row unless a limit is given" if as_csv else ""),
        "parameters": [
            *(_parameter(name, fields[name], "path") for name in endpoint.path_fields),
            *(_parameter(name, fields[name], "query") for name in endpoint.query_fields),
        ],
        "responses": {
            "200": found,
            "304": {"description": "It has the ETag that was sent."},
            **{status: _json(meaning, "Problem") for status, meaning in _ERRORS.items()},
        },
    }


def _replays_operation() -> dict[str, Any]:
    summary = "A player's revealed games, newest first, with a replay on each line"
    operation = _operation(Endpoint(REPLAYS, "profile", summary), as_csv=False)
    operation["responses"]["200"]["content"] = {"application/x-ndjson": {"schema": {"type": "string"}}}
    return operation


@cache
def document() -> dict[str, Any]:
    replies = [SERVER_MODELS[each.answer] for each in ENDPOINTS]
    schemas = definitions(replies, _AT + "{model}")
    for reply in replies:  # only a socket's replies repeat an id
        schemas[reply.__name__]["properties"].pop("id", None)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Klondike Race", "version": str(PROTOCOL_VERSION), "description": _ABOUT},
        "servers": [{"url": "."}],  # beside this document, under whatever path a proxy serves it
        "security": [{}, {"token": []}],
        "paths": {
            each.path + ending: {"get": _operation(each, as_csv=bool(ending))}
            for each in ENDPOINTS
            for ending in (("", ".csv") if each.table else ("",))
        }
        | {REPLAYS: {"get": _replays_operation()}},
        "components": {
            "schemas": schemas | {"Problem": _PROBLEM},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, {name.rstrip("_"): value for name, value in attributes.items()})
    element.text = text
    return element


def _add_type(cell: Element, schema: dict[str, Any]) -> None:
    if name := schema.get("$ref", "").removeprefix(_AT):
        _add(cell, "a", name, href=f"#{name}")
    elif "anyOf" in schema:
        for index, kind in enumerate(schema["anyOf"]):
            if index:
                _add(cell, "span", " or ")
            _add_type(cell, kind)
    elif "items" in schema:
        _add(cell, "span", "list of ")
        _add_type(cell, schema["items"])
    else:
        choices = schema.get("enum") or [schema.get("const") or schema.get("format") or schema["type"]]
        default = f" ({schema['default']})" if schema.get("default") else ""
        _add(cell, "span", ", ".join(map(str, choices)) + default)


def _add_fields(panel: Element, fields: dict[str, Any]) -> None:
    table = _add(panel, "table", class_="fields-table")
    for name, schema in fields.items():
        row = _add(table, "tr")
        _add(_add(row, "td"), "code", name)
        _add_type(_add(row, "td"), schema)
        _add(row, "td", schema.get("description", "").replace("`", ""), class_="note")


@cache
def page() -> bytes:
    """It has no script, and its styles are the site's."""
    html, api = Element("html", lang="en"), document()
    head, main = _add(html, "head"), _add(_add(html, "body"), "main", class_="page")
    _add(head, "meta", charset="utf-8")
    _add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "title", "The Klondike Race HTTP API")
    for sheet in ("base", "widgets", "reference"):
        _add(head, "link", rel="stylesheet", href=f"../../static/css/{sheet}.css")
    _add(main, "h1", "The HTTP API")
    _add(_add(main, "p", f"{_ABOUT} "), "a", "The OpenAPI document", href="openapi.json")
    for path, methods in api["paths"].items():
        operation, panel = methods["get"], _add(main, "section", class_="panel")
        _add(panel, "h2", f"GET /api/v1{path}", class_="code")
        summary = _add(panel, "p", f"{operation['summary']}. ")
        if found := operation["responses"]["200"]["content"].get("application/json"):
            _add_type(summary, found["schema"])
        if not path.endswith(".csv"):
            fields = {each["name"]: each["schema"] | each for each in operation["parameters"]}
            _add_fields(panel, fields)
    errors = _add(main, "section", class_="panel")
    _add(errors, "h2", "Errors have a code and a message")
    for status, meaning in _ERRORS.items():
        _add(errors, "p", f"{status}: {meaning}")
    for name, schema in api["components"]["schemas"].items():
        panel = _add(main, "section", class_="panel", id=name)
        _add(panel, "h2", name)
        _add(panel, "p", schema["description"].replace("`", ""))
        _add_fields(panel, schema["properties"])
    return b"<!doctype html>" + tostring(html, "unicode", method="html").encode()
