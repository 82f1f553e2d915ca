"""A row's facts, in words."""

from .games import Game, Row, full_positions
from .proofs import Status, is_settled


def name(row: Row) -> str:
    return f"{Game.of(row).family}, `{Game.of(row).vanish}`"


def verdict(row: Row) -> str:
    return f"{row['winner'].upper()} wins in {row['plies']}" if row["winner"] else "draw"


def short_verdict(row: Row) -> str:
    return f"{row['winner'].upper()} {row['plies']}" if row["winner"] else "draw"


def search_verdict(entry: Row) -> str:
    if is_settled(entry):
        return f"{entry['winner'].upper()} ≤{entry['at_most']}" if entry["winner"] else "draw"
    why = "" if entry["status"] == Status.OUT_OF_TIME else "no proof, "
    return f"open ({why}{entry['time_limit']:g} s)"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def table_row(cells: list[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def share(row: Row, result: str) -> str:
    """Of the full positions. Only none and all are shown as 0% and 100%."""
    count, total = row["full_positions"][result], full_positions(row)
    if count in (0, total):
        return f"{count // total:.0%}"
    return "<0.1%" if count * 1000 < total else f"{min(count / total, 0.999):.1%}"


def size(count: float) -> str:
    for unit in ("bytes", "kB", "MB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:.3g} GB"


def audit(row: Row) -> str:
    checked = counted(row["audit"]["checked"], "stored value")
    return f"all {checked}" if row["audit"]["method"] == "full" else f"only a sample of {checked}"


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
