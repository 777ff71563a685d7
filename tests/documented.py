"""Checks that the manual has each diagnostic code, and that its links lead somewhere."""

import json
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHECKS = (ROOT / "docs/checks.md").read_text("utf-8")
# Words in the editor's source that only look like codes.
OTHER_WORDS = {"cat-file", "check-attr", "checkout-index", "read-tree", "working-tree-encoding",
               "ls-files", "ls-tree", "merge-base", "orig-head", "post-rewrite", "prepare-commit-msg",
               "rebase-apply", "rebase-merge", "rev-parse", "playbench-player", "puzzle-fill",
               # Tiled's render orders and gettext's flags
               "left-down", "left-up", "right-down", "right-up",
               "c-format", "objc-format", "python-brace-format", "python-format",
               # OpenDocument's elements and attributes
               "automatic-styles", "boolean-value", "covered-table-cell", "date-value", "encryption-data", "line-break",
               "number-columns-repeated", "number-columns-spanned", "number-rows-repeated", "number-rows-spanned",
               "ruby-text", "string-value", "style-name", "table-cell", "table-column", "table-header-rows",
               "table-properties", "table-row", "table-row-group", "table-rows", "time-value", "value-type"}


def codes_in(text: str) -> set[str]:
    return {code for cell in re.findall(r"^\| (`.*?) \|", text, re.MULTILINE) for code in re.findall(r"`([a-z-]+)`", cell)}


def anchors_of(page: Path) -> set[str]:
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class Documented(unittest.TestCase):
    def test_each_code_has_an_entry_and_each_entry_a_code(self) -> None:
        files = [file for file in ROOT.glob("editor/**/*.[ch]*") if "ui" not in file.relative_to(ROOT).parts]
        source = "".join(file.read_text("utf-8") for file in files)
        codes = set(re.findall(r'"((?!x-)[a-z]+(?:-[a-z]+)+)"', source)) - OTHER_WORDS
        self.assertGreater(len(codes), 50)
        self.assertEqual(codes - codes_in(CHECKS), set())
        unknown = {code for code in codes_in(CHECKS) if f'"{code}"' not in source}
        self.assertEqual(unknown, {f"invalid-{kind}" for kind in ("formula", "condition", "action", "event")})

    def test_each_warning_and_advice_can_be_changed(self) -> None:
        parts = json.loads((ROOT / "schemas/parts.json").read_text("utf-8"))
        listed = CHECKS[CHECKS.index("## Warnings") : CHECKS.index("## Importing")]
        self.assertEqual(set(parts["definitions"]["check"]["enum"]), codes_in(listed))

    def test_links_lead_somewhere(self) -> None:
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            prose = re.sub(r"`[^`\n]+`", "", page.read_text("utf-8"))
            for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, file=file, anchor=anchor):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists() and (not anchor or anchor in anchors_of(target)))


if __name__ == "__main__":
    unittest.main()
