"""One game as an SVG: its first moves, its positions by distance, and a longest win."""

from math import log10

from .games import Game, Row
from .words import verdict

WIDTH = 860
HEIGHT = 250
TOP = 34
BOARD = 180
# Blue and orange stay apart for colour-blind readers, and the labels say the same in words.
WIN = "#1f62b5"
LOSS = "#c2570c"
INK = "#22262c"
FAINT = "#d9dde3"
TINTS = {"win": "#d5e6fb", "loss": "#fde3cf", "draw": "#eef0f3"}


def picture(row: Row) -> str:
    game = Game.of(row)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
        f'font-family="sans-serif" text-anchor="middle" fill="{INK}" role="img">',
        f"<title>{game.family}, {game.vanish}: {verdict(row)}</title>",
        _box(0, 0, WIDTH, HEIGHT, "#fff"),
        *_first_moves(row, left=14),
        *_distances(row, left=254, width=386),
        *_longest_win(row, left=WIDTH - 14 - BOARD),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _first_moves(row: Row, left: float) -> list[str]:
    squares, size = _squares(row, left)
    parts = _captions(left + BOARD / 2, "X's first move", "who wins, in how many plies")
    for move in row["moves"]:
        x, y = squares[move["cell"]]
        winner = {"win": "X", "loss": "O"}.get(move["result"])
        label = f"{winner}{move['plies']}" if winner else "draw"
        parts.append(_box(x + 1, y + 1, size - 2, size - 2, TINTS[move["result"]]))
        parts.append(_text(x + size / 2, y + size * 0.62, label, size * (0.36 if winner else 0.3)))
    return parts


def _longest_win(row: Row, left: float) -> list[str]:
    example = row["longest_win"]
    if example is None:
        return [_text(left + BOARD / 2, TOP + BOARD / 2, "Nobody can win", 13)]
    squares, size = _squares(row, left)
    title = f"{example['turn'].upper()} to move wins in {example['plies']}"
    parts = _captions(left + BOARD / 2, title, "a longest win; 1 is the newest mark")
    parts += [_box(x + 1, y + 1, size - 2, size - 2, TINTS["draw"]) for x, y in squares.values()]
    for side, colour in (("x", WIN), ("o", LOSS)):
        for age, cell in enumerate(reversed(example[side]), 1):
            x, y = squares[cell]
            label = f'{side.upper()}<tspan font-size="{size * 0.32:.0f}" dy="2">{age}</tspan>'
            parts.append(_text(x + size / 2, y + size * 0.68, label, size * 0.52, colour))
    return parts


def _distances(row: Row, left: float, width: float) -> list[str]:
    counts = {int(plies): count for plies, count in row["full_positions_by_plies"].items()}
    longest = max(counts, default=1)
    floor = TOP + BOARD - 14
    decades = len(str(max(counts.values(), default=1)))
    step = width / max(longest, 12)

    def level(exponent: float) -> float:
        # Half a decade of footing, so that a count of 1 still shows.
        return floor - (floor - TOP) * (exponent + 0.5) / (decades + 0.5)

    legend = f'plies to the end: <tspan fill="{WIN}">odd, the mover wins</tspan>; '
    legend += f'<tspan fill="{LOSS}">even, the mover loses</tspan>'
    parts = _captions(left + width / 2, "Full positions by distance", legend)
    for exponent in range(0, decades + 1, 1 if decades < 7 else 2):
        label = f'10<tspan font-size="8" dy="-4">{exponent}</tspan>'
        parts.append(_box(left, level(exponent), width, 0.7, FAINT))
        parts.append(_text(left - 16, level(exponent) + 4, label, 11))
    for plies, count in counts.items():
        x = left + (plies - 0.9) * step
        top = level(log10(count))
        parts.append(_box(x, top, step * 0.8, floor - top, WIN if plies % 2 else LOSS))
    every = 1 if longest <= 18 else 5 if longest <= 60 else 10 if longest <= 130 else 25
    for plies in sorted({1, *range(every, longest + 1, every)}):
        parts.append(_text(left + (plies - 0.5) * step, floor + 13, str(plies), 11))
    return parts


def _squares(row: Row, left: float) -> tuple[dict[int, tuple[float, float]], float]:
    """Each cell's top left corner, and the size of a cell."""
    width, height = Game.of(row).size
    size = BOARD / max(width, height)
    top = TOP + (BOARD - height * size) / 2
    cells = range(width * height)
    return {n + 1: (left + n % width * size, top + n // width * size) for n in cells}, size


def _captions(middle: float, above: str, below: str) -> list[str]:
    return [_text(middle, 22, above, 14), _text(middle, HEIGHT - 14, below, 11)]


def _box(x: float, y: float, width: float, height: float, fill: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{fill}"/>'


def _text(x: float, y: float, markup: str, size: float, fill: str = INK) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.0f}" fill="{fill}">{markup}</text>'
