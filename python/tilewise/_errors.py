"""The exceptions. Their messages are the command's."""


class Error(Exception):
    """Anything that Tilewise refuses or gives up on. A file that cannot be read is an OSError."""


class InputError(Error, ValueError):
    """The input or an option is malformed, or past a limit."""


class ImpossibleError(Error):
    """The request is well formed and cannot be met."""


class StoppedError(Error, TimeoutError):
    """The time limit ended work that has no partial result."""
