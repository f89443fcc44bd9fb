"""Write the protocol's models again as typed dicts. A test fails when they are stale."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from klondike_protocol import shapes
from klondike_protocol.schemas import EVENTS, REPLIES

FILE = Path(__file__).resolve().parent.parent / "protocol/klondike_protocol/dicts.py"
_HEAD = '''"""The server's messages as typed dicts, which mypy checks and which cost nothing to build.

Generated from the models by: make types
"""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict
'''


def written(annotation: Any) -> str:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return written(parts[0])
    if origin in (Union, UnionType):
        return " | ".join(map(written, parts))
    if origin is Literal:
        return f"Literal{list(parts)}"
    if origin:
        return f"{'Sequence' if origin is list else origin.__name__}[{', '.join(map(written, parts))}]"
    return "None" if annotation is NoneType else str(annotation.__name__)


def typed_dict(model: type[BaseModel]) -> str:
    lines = [f"class {model.__name__}(TypedDict):"]
    for name, field in model.model_fields.items():
        kind = written(field.annotation)
        lines.append(f"    {name}: {kind if field.is_required() else f'NotRequired[{kind}]'}")
    return "\n".join(lines)


def any_of(name: str, models: Iterable[type[BaseModel]]) -> str:
    return f"{name}: TypeAlias = {' | '.join(model.__name__ for model in models)}"


def generated() -> str:
    objects: list[type[BaseModel]] = [
        shape
        for shape in vars(shapes).values()
        if isinstance(shape, type) and shapes.Shape in shape.__mro__[1:]
    ]
    parts = [_HEAD, *map(typed_dict, [*objects, *REPLIES, *EVENTS])]
    parts += any_of("Reply", REPLIES), any_of("Event", EVENTS), "Message: TypeAlias = Reply | Event"
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(FILE)]
    return subprocess.check_output(formatter, input="\n".join(parts), text=True)


if __name__ == "__main__":
    FILE.write_text(generated(), "utf-8")
