"""The failures that golfstat explains to its user."""


class GolfstatError(Exception):
    """A failure whose message is meant to be shown as it is."""


class InputError(GolfstatError):
    """The user's options or files are at fault. Not a ValueError, which pydantic would wrap."""
