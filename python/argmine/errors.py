"""The exceptions that argmine raises, and the logger that gets its notices."""

import logging

log = logging.getLogger("argmine")


class Error(Exception):
    """Any failure of argmine. The message names the place and the cause."""


class InputError(Error, ValueError):
    """A text, a file, a setting or a model is wrong."""


class UnavailableError(Error, OSError):
    """A pretrained encoder is not on this machine and cannot be downloaded."""
