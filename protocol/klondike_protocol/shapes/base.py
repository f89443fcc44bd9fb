"""What every object has."""

from pydantic import BaseModel, ConfigDict


class Shape(BaseModel):
    """Later servers may add fields, so unknown ones are kept and never refused."""

    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True, defer_build=True)
