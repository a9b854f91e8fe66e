"""The error that a person can mend."""


class BankerError(Exception):
    """A failure whose message names the cause in one line. The command prints it without a traceback."""
