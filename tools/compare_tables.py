#!/usr/bin/env python3
"""Compare a diagram with another table of the same game, on positions of every distance.

Usage: compare_tables.py BINARY DIAGRAM OTHER POSITIONS
"""

import json
import subprocess
import sys
from collections import Counter
from tempfile import TemporaryFile


def census(binary: str, table: str) -> tuple[dict[str, int], dict[str, int]]:
    solved = json.loads(subprocess.check_output([binary, "solve", "--json", "--table", table]))
    return solved["full_positions"], solved["full_positions_by_plies"]


def compare(binary: str, diagram: str, other: str, flags: list[str]) -> Counter[str]:
    """Have one table verify a sample of the other, and count the rows by their plies."""
    with TemporaryFile("w+") as rows:
        subprocess.run(
            [binary, "export", "-q", "--table", diagram, *flags], stdout=rows, check=True
        )
        rows.seek(0)
        subprocess.run([binary, "verify", "-q", "-", "--table", other], stdin=rows, check=True)
        rows.seek(0)
        next(rows)
        return Counter(row.split(",")[4] or "draw" for row in rows)


def main(binary: str, diagram: str, other: str, positions: int) -> None:
    totals, by_plies = census(binary, diagram)
    if (totals, by_plies) != census(binary, other):
        sys.exit("The censuses differ.")
    filters = [
        ["--result", "win" if plies % 2 else "loss", "--min-plies", str(plies)]
        for plies in range(totals["longest"], 0, -1)
    ]
    filters.append(["--result", "draw"])
    compared: Counter[str] = Counter()
    # The rarest come first, and leave to the others what they cannot use of the sample.
    for done, flags in enumerate(filters):
        share = (positions - compared.total()) // (len(filters) - done)
        sample = ["--sample", str(share), "--seed", str(done)]
        compared += compare(binary, diagram, other, flags + sample)
    print(f"The censuses and {compared.total():,} positions agree. By plies: {dict(compared)}")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], sys.argv[3], int(sys.argv[4]))
