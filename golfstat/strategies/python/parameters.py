"""A spec's `key=value` pairs as arguments for a user's class, each of the type that its `__init__` declares."""

import inspect
from collections.abc import Mapping

from golfstat.common.errors import InputError
from golfstat.common.text import fold, number, pick, quoted

_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_TAKES = {"bool": "true or false", "int": "a whole number", "float": "a number"}


def arguments_for(strategy: type, typed: Mapping[str, object]) -> dict[str, object]:
    declared = inspect.signature(strategy).parameters.values()
    named = {each.name: each for each in declared if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
    takes_any = any(each.kind == each.VAR_KEYWORD for each in declared)
    if typed and not (named or takes_any):
        raise InputError(f"{strategy.__name__} has no parameters, so {quoted(next(iter(typed)))} means nothing to it.")
    arguments = {}
    for key, text in typed.items():
        name = key if key in named or takes_any else pick(key, named, f"parameter of {strategy.__name__}")
        arguments[name] = _read(name, str(text), _type_of(named[name]) if name in named else "")
    for name, parameter in named.items():
        if parameter.default is parameter.empty and name not in arguments:
            raise InputError(f"{strategy.__name__} needs a value for {name}. Add :{name}=… after its name.")
    return arguments


def _type_of(parameter: inspect.Parameter) -> str:
    """The name of a parameter's type, since an annotation may be text. A default of 2 does not rule out 2.5."""
    if parameter.annotation is parameter.empty:
        return type(parameter.default).__name__ if isinstance(parameter.default, bool | str) else ""
    return str(getattr(parameter.annotation, "__name__", parameter.annotation)).removesuffix(" | None")


def _read(name: str, text: str, kind: str) -> object:
    value = number(text)
    is_whole = value is not None and value == int(value)
    if kind == "bool" and fold(text) in _TRUTH:
        return _TRUTH[fold(text)]
    if value is not None and kind not in ("bool", "str") and (is_whole or kind != "int"):
        return int(value) if is_whole and kind != "float" else float(value)
    if kind in _TAKES:
        raise InputError(f"{name} cannot be {quoted(text)}. It takes {_TAKES[kind]}.")
    return text
