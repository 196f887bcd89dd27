"""`Answer`: what a command that saves no run returns."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from golfstat.common.files import as_data, as_json
from golfstat.report.parts import Output, Part


class Answer(dict[str, Any]):
    """The command's JSON as a dict, which also knows what the command prints."""

    def __init__(self, fields: dict[str, Any], output: Output) -> None:
        super().__init__(fields)
        self.output = output

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a plain dict."""
        return dict, (dict(self),)


def answer(
    fields: dict[str, Any],
    terminal: Callable[[], Iterable[Part]],
    formats: Mapping[str, Callable[[], str]] | None = None,
    **rest: Any,
) -> Answer:
    """`formats` are those other than JSON, and the `rest` are other fields of `Output`."""
    return Answer(as_data(fields), Output(terminal, {"json": partial(as_json, fields), **(formats or {})}, **rest))
