"""Why a job does not start."""

from mrlab.errors import MrlabError


class RejectedJobError(MrlabError):
    """Hadoop would not start this job either."""

    status = 1  # what `mapred streaming` exits with


class BadPathError(RejectedJobError):
    """The input is missing, or the output exists."""

    status = 5


class UnsupportedError(MrlabError):
    """Real Hadoop can do this, and mrlab's own engine cannot."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} needs real Hadoop. Run the job there: mrlab streaming --on cluster ..."
        )


class HelpRequestedError(MrlabError):
    """The arguments ask for the manual, and name no job."""
