"""The one error that users see without a traceback."""


class MrlabError(Exception):
    """Wrong usage or set-up. The message says what is wrong, then what to run."""
