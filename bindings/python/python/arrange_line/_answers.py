"""The answers of a solver. Each is the command line's JSON, whose keys are attributes too."""

import json
from typing import TYPE_CHECKING, Any, Literal, TypeVar

Side = Literal["x", "o"]
Level = Literal["easy", "good", "perfect", "1", "2", "3", "4", "5", "6", "7", "8", "9"]
Vanish = Literal["after-place", "before-place", "after-check"]
Ending = Literal["line", "repetition", "max-plies", "full-board"]
Result = Literal["win", "loss", "draw", "unknown"]


class Answer(dict[str, Any]):
    """A dictionary in which `answer.result` is `answer["result"]`."""

    # A type checker that saw this method would accept any misspelt attribute.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            try:
                return self[name]
            except KeyError:
                raise AttributeError(f"this answer has no field {name!r}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Value(Answer):
    """A value for the side to move. "unknown" means that the search ran out of time.

    `plies` is exact or None. `at_least` and `at_most` bound a win or a loss whose `plies` is not
    known. An unknown is proved not to lose within `safe_for` plies, where 65535 is for ever. The
    `estimate` of an unknown move is a guess from -1 to 1, greater for a better move.
    """

    result: Result
    plies: int | None
    at_most: int | None
    at_least: int | None
    safe_for: int | None
    estimate: float | None


class Move(Value):
    """A move, and its value for the side that plays it. The plies include the move."""

    cell: int


class Order(Value):
    """One way to give ages to the marks of a grid."""

    x: list[int]
    o: list[int]


class ReviewedMove(Answer):
    """A move that was played. It has no grade if the search could not tell.

    `missed_win` says that some move is a proven win and this one is not, and `allowed_loss` that
    this one is a proven loss and some other is not. `alternative` is then the move that seems best.
    """

    ply: int
    side: Side
    cell: int
    grade: Literal["best", "slower", "mistake"] | None
    value: Value
    best: list[int]
    best_value: Value
    decisive: bool
    missed_win: bool
    allowed_loss: bool
    alternative: int | None


class Rules(Answer):
    """The rules. `keep_total` is there only under an odd limit on all marks."""

    board: str
    line: int
    keep: int | Literal["all"]
    keep_total: int
    vanish: Vanish


class AboutGame(Answer):
    """What every answer about a game says."""

    turn: Side
    ended_by: Ending | None
    rules: Rules
    repetition: int | Literal["never"]
    max_plies: int | None


class Analysis(AboutGame):
    """The fields of `arrange-line analyze --json`.

    `review` is there only if it was asked for, `orders` only for a grid, and `notes` only if the
    position might have meant something else. If a grid has several orders, `x` and `o` are None,
    and so is a value on which the orders differ.
    """

    x: list[int] | None
    o: list[int] | None
    result: Result | None
    plies: int | None
    at_most: int | None
    at_least: int | None
    safe_for: int | None
    estimate: float | None
    winner: Side | None
    moves: list[Move]
    recommended: int | None
    proven: bool
    main_line: list[int]
    history_changed: bool
    lineless: bool
    engines: list[Literal["search", "retrograde", "diagram"]]
    review: list[ReviewedMove]
    orders: list[Order]
    notes: list[dict[str, Any]]


class Solution(Analysis):
    """The fields of `arrange-line solve --json`: the empty board, and the counts of positions."""

    full_positions: dict[str, int] | None
    full_positions_by_plies: dict[str, int] | None
    reachable: dict[str, Any] | None
    longest_win: dict[str, Any] | None
    nodes: int | None


class Choice(Answer):
    """The computer's move and its value, which are None if the game is over.

    `proven` says that no move has a better result.
    """

    cell: int | None
    level: Level
    result: Result | None
    plies: int | None
    at_most: int | None
    at_least: int | None
    safe_for: int | None
    estimate: float | None
    proven: bool


class Description(AboutGame):
    """All that it takes to draw the board. `notes` is there only as in an `Analysis`."""

    start: dict[str, Any]
    played: list[int]
    x: list[int]
    o: list[int]
    legal: list[int]
    repeating: list[int]
    vanishing: dict[Side, int | None]
    winning_line: list[int]
    rows: list[list[int]]
    lineless: bool
    notes: list[dict[str, Any]]


AnswerType = TypeVar("AnswerType", bound=Answer)

CLASS_OF_FIELD: dict[str, type[Answer]] = {
    "moves": Move,
    "orders": Order,
    "review": ReviewedMove,
    "rules": Rules,
    "value": Value,
    "best_value": Value,
}


def read_answer(kind: type[AnswerType], text: str) -> AnswerType:
    answer: AnswerType = with_classes(kind, json.loads(text))
    return answer


def with_classes(kind: type[Answer], data: Any) -> Any:
    """Turns the dictionaries of parsed JSON into answers."""
    if isinstance(data, list):
        return [with_classes(kind, item) for item in data]
    if not isinstance(data, dict):
        return data
    answer = kind(data)
    for name, field in data.items():
        if isinstance(field, (list, dict)):
            answer[name] = with_classes(CLASS_OF_FIELD.get(name, Answer), field)
    return answer
