"""A link that leaves the package is found, and no other."""

import tempfile
import unittest
from pathlib import Path

from check_links import broken_links

PAGE = """\
[fine](../README.md#top) [here](#top) [web](https://example.org/a) `[code](a.md)`
![lost](lost.png) [outside](../../secret.md) <img src="gone.svg">
```
[fenced](b.md)
```
[reference]: missing.md
"""


class LinksTest(unittest.TestCase):
    def test_only_the_broken_links_are_reported(self) -> None:
        outside = Path(self.enterContext(tempfile.TemporaryDirectory()))
        package = outside / "package"
        (package / "docs").mkdir(parents=True)
        (outside / "secret.md").touch()
        (package / "README.md").touch()
        (package / "docs/page.md").write_text(PAGE)
        links = [report.split()[1] for report in broken_links(package)]
        self.assertEqual(links, ["lost.png", "../../secret.md", "gone.svg", "missing.md"])
