"""The types of the config's values, and the base of its sections."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeAlias

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictFloat,
    StrictInt,
    model_validator,
)

from fsworkflow.evaluation.sweep import check_size
from fsworkflow.support.errors import InputError, nearest_hint
from fsworkflow.workflow.config.text import Spelt


class Section(BaseModel):
    """A mapping that takes no key but its own."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _closed(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            raise InputError(f"expected `key: value` pairs, but found {given!r}")
        for key in given:
            if key not in cls.model_fields:
                raise InputError(f"unknown key {key!r}{nearest_hint(str(key), cls.model_fields)}")
        return given


def checked_by(check: Callable[[Any], object]) -> AfterValidator:
    """Return a validator that calls `check`, and leaves the value as it is."""
    return AfterValidator(lambda value: (check(value), value)[1])


def one_of(*valid: str) -> AfterValidator:
    def check(word: str) -> None:
        if word not in valid:
            raise InputError(f"unknown name {word!r}{nearest_hint(word, valid)}")

    return checked_by(check)


def listed(item: Any) -> BeforeValidator:
    """Let one item stand for a list. `item` is its type, for editors."""
    return BeforeValidator(
        lambda value: value if isinstance(value, list | tuple) else [value],
        json_schema_input_type=item | list[item],
    )


def _text(value: Any) -> Any:
    if isinstance(value, bool):
        raise InputError("YAML reads a bare yes, no, on or off as true or false: put it in quotes")
    return value.text if isinstance(value, Spelt) else value


def _numbers(value: Any) -> Any:
    """Drop the spellings of numbers, but for that of a `name`."""
    if isinstance(value, Mapping):
        return {key: (_text if key == "name" else _numbers)(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_numbers(item) for item in value]
    return value.value if isinstance(value, Spelt) else value


def _size(value: Any) -> Any:
    check_size(value := _numbers(value))
    return value


def _checksum(text: str) -> str:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text):
        raise InputError("a SHA-256 checksum has 64 hexadecimal digits")
    return text.lower()


DISTINCT = AfterValidator(lambda values: list(dict.fromkeys(values)))
AS_WRITTEN = BeforeValidator(_text, json_schema_input_type=str | float)

Count: TypeAlias = Annotated[StrictInt, Field(ge=1)]
Whole: TypeAlias = Annotated[StrictInt, Field(ge=0)]
Text: TypeAlias = Annotated[str, AS_WRITTEN]
Words: TypeAlias = Annotated[list[Text], listed(str | float)]
Checksum: TypeAlias = Annotated[Text, AfterValidator(_checksum)]
Size: TypeAlias = Annotated[StrictInt | StrictFloat, BeforeValidator(_size)]
_Method: TypeAlias = str | dict[str, dict[str, Any] | None]
Methods: TypeAlias = Annotated[list[_Method], BeforeValidator(_numbers), listed(_Method)]
