"""Errors whose message is written for the user."""


class BleuguiError(Exception):
    """Something the user can put right. The message names the file or setting, and the cause."""


class InputError(BleuguiError):
    """A file cannot be read, or does not fit the others."""


class SettingsError(BleuguiError):
    """A setting is unknown, or needs something that is not installed."""


class OutputError(BleuguiError):
    """A file cannot be written."""


class CometError(BleuguiError):
    """COMET cannot score. The other metrics are not affected."""


class DownloadNeeded(CometError):
    """The model is not on this computer, and the user has not been asked yet."""


class SourceNeeded(CometError):
    """COMET reads the source as well."""
