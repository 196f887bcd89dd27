"""Jinja2, set up once."""

import functools
from pathlib import Path

import jinja2

import golfstat


def rendered(template: str, **values: object) -> str:
    return _environment().get_template(template).render(version=golfstat.__version__, **values)


def _unbroken(value: object) -> object:
    """A line never breaks between a figure and its interval."""
    return value.replace(" ±", "\N{NO-BREAK SPACE}±") if type(value) is str else value


@functools.cache
def _environment() -> jinja2.Environment:
    package = Path(golfstat.__file__).parent
    # A wheel carries the templates inside the package; a checkout keeps them beside it.
    folder = package / "templates" if (package / "templates").is_dir() else package.parent / "templates"
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        finalize=_unbroken,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
