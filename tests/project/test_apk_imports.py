"""The APK has no `fronts/web`, so the app may import that only inside a function."""

import ast

from tests.scenes import ROOT


def test_the_app_starts_without_the_server():
    for path in (ROOT / "companion" / "fronts" / "kivy").rglob("*.py"):
        at_the_top = ast.parse(path.read_text("utf-8")).body
        imports = [ast.unparse(line) for line in at_the_top if isinstance(line, ast.Import | ast.ImportFrom)]
        assert [line for line in imports if "fronts.web" in line] == [], path
