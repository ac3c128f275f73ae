"""The exceptions, and the warning that carries a note on the input."""

import inspect
import os
import warnings


class Error(Exception):
    """Anything that Tilewise refuses or gives up on. A file that cannot be read is an OSError."""


class InputError(Error, ValueError):
    """The input or an option is malformed, or past a limit."""


class ArgumentError(InputError, TypeError):
    """An argument has the wrong type or form. Callers catch it as either of its bases."""


class ImpossibleError(Error):
    """The request is well formed and cannot be met."""


class StoppedError(Error, TimeoutError):
    """The time limit ended work that has no partial result."""


class InputWarning(UserWarning):
    """A note on how the input was read, such as a line that was taken for a title."""


def warn(note: str) -> None:
    """Gives a note to the nearest caller outside this package. The native part calls this."""
    package = os.path.dirname(__file__) + os.sep
    level = 1
    frame = inspect.currentframe()
    while frame is not None and frame.f_code.co_filename.startswith(package):
        frame = frame.f_back
        level += 1
    warnings.warn(note, InputWarning, stacklevel=level)
