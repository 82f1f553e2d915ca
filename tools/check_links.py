"""Checks that each relative link in a folder's Markdown leads to a file inside that folder."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

CODE = re.compile(r"^```.*?^```|`[^`\n]*`", re.DOTALL | re.MULTILINE)
# An inline link or picture, a reference's definition, or an attribute of HTML.
LINK = re.compile(r'(?:\]\(|^\[[^\]\n]+\]: +|\b(?:src|href)=")([^\s)"]+)', re.MULTILINE)


def broken_links(folder: Path) -> Iterator[str]:
    for page in sorted(folder.rglob("*.md")):
        for link in LINK.findall(CODE.sub("", page.read_text(encoding="utf-8"))):
            parts = urlsplit(link)
            if parts.scheme or parts.netloc:
                continue
            target = (page.parent / unquote(parts.path)).resolve()
            if not (target.exists() and target.is_relative_to(folder.resolve())):
                yield f"{page.relative_to(folder)}: {link} is not in the package"


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "README.md").is_file():
        sys.exit("usage: check_links.py FOLDER, which has a README.md")
    sys.exit("\n".join(broken_links(Path(sys.argv[1]))) or None)
