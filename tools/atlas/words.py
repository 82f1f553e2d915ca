"""A row's facts, in words."""

from .games import Engine, Game, Row, engine_of, full_positions
from .proofs import Distance
from .store import Atlas

SECONDS_IN = {"years": 365.25 * 86_400, "days": 86_400, "hours": 3_600, "minutes": 60}


def name(game: Game) -> str:
    return f"{game.family}, `{game.vanish}`"


def best_play(atlas: Atlas, game: Game) -> str:
    """A cell of the grids."""
    if game in atlas.tables:
        return f"**{short_verdict(atlas.tables[game])}**"
    return search_verdict(atlas.proofs[game]) if game in atlas.proofs else "open"


def verdict(row: Row) -> str:
    return f"{row['winner'].upper()} wins in {row['plies']}" if row["winner"] else "draw"


def short_verdict(row: Row) -> str:
    return f"{row['winner'].upper()} {row['plies']}" if row["winner"] else "draw"


def search_verdict(entry: Row) -> str:
    """Of a search that settled its game."""
    if not entry["winner"]:
        return "draw"
    distance = Distance.of(entry)
    least = "≤" if distance.at_least is None else f"{distance.at_least}–"
    plies = f"{'' if distance.is_exact else least}{distance.at_most}"
    return f"{entry['winner'].upper()} {plies}{'' if distance.is_certified else '†'}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def table(headings: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cells) + " |" for cells in [headings, *rows]]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def share(row: Row, result: str) -> str:
    """Of the full positions. Only none and all are shown as 0% and 100%."""
    count, total = row["full_positions"][result], full_positions(row)
    if count in (0, total):
        return f"{count // total:.0%}"
    return "<0.1%" if count * 1000 < total else f"{min(count / total, 0.999):.1%}"


def size(count: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB", "TB", "PB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:.3g} EB"


def duration(seconds: float) -> str:
    """To two figures, as it is a forecast."""
    unit = next((unit for unit, length in SECONDS_IN.items() if seconds >= 2 * length), "seconds")
    return f"{float(f'{seconds / SECONDS_IN.get(unit, 1):.2g}'):,g} {unit}"


def audit(row: Row) -> str:
    if row["audit"]["method"] != "full":
        return f"only a sample of {counted(row['audit']['checked'], 'value')}"
    noun = "node" if engine_of(row) == Engine.DIAGRAM else "stored value"
    return f"all {counted(row['audit']['checked'], noun)}"


def comparison(row: Row) -> str:
    """What the search made of positions sampled from the table, as a sentence."""
    search = row["search"]
    kinds = {"win": "wins", "loss": "losses", "long": "long wins and losses", "draw": "draws"}
    shares = [
        f"{search[kind]['settled']:,} of {search[kind]['sampled']:,} {plural}"
        for kind, plural in kinds.items()
        if kind in search
    ]
    return (
        f"With {search['time_limit']:g} s for each sampled position, the search contradicted none, "
        f"and confirmed {', '.join(shares)}."
    )


def example(row: Row) -> str:
    """The flags that set up a longest win."""
    win = row["longest_win"]
    x, o = (",".join(map(str, win[side])) for side in "xo")
    return f"--x {x} --o {o} --turn {win['turn']}"
