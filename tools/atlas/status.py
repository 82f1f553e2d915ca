"""How a try at a game can end."""

from enum import StrEnum

from .games import Row

# The solver's exit statuses.
DONE = 0
REFUSED = 2
UNSETTLED = 3
INTERRUPTED = 130


class Status(StrEnum):
    """Only the first settles a game."""

    CHECKED = "checked"
    OUT_OF_TIME = "out-of-time"
    PAST_A_LIMIT = "past-a-limit"
    TOO_MANY_FACTS = "too-many-facts"
    # A table was made, but its full audit was refused.
    UNAUDITED = "unaudited"
    # The checker did not confirm the solver's answer, which is a bug in one of them.
    REJECTED = "rejected"
    # The solver crashed or was killed.
    FAILED = "failed"


FAULTS = (Status.REJECTED, Status.FAILED)


def is_settled(entry: Row) -> bool:
    return entry.get("status") == Status.CHECKED
