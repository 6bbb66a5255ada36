"""The reader's options as flags."""

from collections.abc import Callable, Iterable
from inspect import Parameter, signature
from typing import Annotated, Any, TypeVar

from typer import Option

from fsworkflow.data.options import OPTIONS

Command = TypeVar("Command", bound=Callable[..., None])


def with_reader_flags(names: Iterable[str] = OPTIONS) -> Callable[[Command], Command]:
    """Show typer a flag for each option in place of a command's `**flags`."""

    def decorate(command: Any) -> Any:
        own = list(signature(command).parameters.values())[:-1]
        for option in map(OPTIONS.__getitem__, names):
            flag = Option(help=option.description, metavar=option.flag_form)
            kind = Annotated[option.flag_type | None, flag]  # type: ignore[name-defined]
            own.append(
                Parameter(option.name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            )
        command.__signature__ = signature(command).replace(parameters=own)
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in own}
        return command

    return decorate
