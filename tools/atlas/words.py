"""A row's facts, in words."""

from .games import Row, full_positions


def verdict(row: Row) -> str:
    return f"{row['winner'].upper()} wins in {row['plies']}" if row["winner"] else "draw"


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
    checked = f"{row['audit']['checked']:,} stored values"
    return f"all {checked}" if row["audit"]["method"] == "full" else f"only a sample of {checked}"


def example(row: Row) -> str:
    """The flags that set up a longest win."""
    win = row["longest_win"]
    x, o = (",".join(map(str, win[side])) for side in "xo")
    return f"--x {x} --o {o} --turn {win['turn']}"
