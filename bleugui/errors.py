"""Errors whose message is written for the user."""


class BleuguiError(Exception):
    """Something the user can put right. The message names the file or setting, and the cause."""


class InputError(BleuguiError):
    """A file cannot be read, or does not fit the others."""


class SettingsError(BleuguiError):
    """A setting is unknown, or needs something that is not installed."""


class OutputError(BleuguiError):
    """A file cannot be written."""
