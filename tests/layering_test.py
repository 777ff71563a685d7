"""Shows that layering.py finds what it is meant to, on small made-up projects."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path


def check(files):
    """`files` gives each file's one include."""
    with tempfile.TemporaryDirectory() as root:
        for name, header in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(f"#include {header}\n", "utf-8")
        command = [sys.executable, Path(__file__).with_name("layering.py"), root]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class Layering(unittest.TestCase):
    def assert_refused(self, files, reason):
        result = check(files)
        self.assertEqual(result.returncode, 1)
        self.assertIn(reason, result.stdout)

    def test_includes_that_point_one_way_pass(self):
        files = {"editor/a/x.h": '"editor/b/x.h"', "editor/b/x.h": '"runtime/sim/api/x.h"',
                 "runtime/sim/tick/x.h": '"runtime/sim/core/x.h"', "tests/x.cpp": '"runtime/sim/core/x.h"'}
        self.assertEqual(check(files).returncode, 0)

    def test_a_cycle_is_found_however_long_and_wherever_it_is(self):
        for top in ("editor", "runtime/sim/rules", "tests/deep/down"):
            files = {f"{top}/{a}/x.h": f'"{top}/{b}/y.h"' for a, b in ("ab", "bc", "ca")}
            self.assert_refused(files, "a cycle")

    def test_a_folder_and_its_subfolder_can_form_a_cycle(self):
        self.assert_refused({"editor/a/x.h": '"editor/a/b/x.h"', "editor/a/b/x.h": '"editor/a/y.h"'}, "a cycle")

    def test_a_cycle_through_different_subfolders_is_found(self):
        files = {"editor/a/one/x.h": '"editor/b/one/x.h"', "editor/b/two/x.h": '"editor/a/two/x.h"'}
        self.assert_refused(files, "a cycle")

    def test_an_include_past_the_api_is_found_however_it_is_spelled(self):
        for header in ('"runtime/sim/core/x.h"', "<runtime/sim/core/x.h>", '"../sim/core/x.h"',
                       '"runtime/sim/api/../core/x.h"'):
            files = {"runtime/bots/x.h": header, "runtime/sim/core/x.h": "<vector>"}
            self.assert_refused(files, "through runtime/sim/api")

    def test_a_layer_cannot_include_one_above_it(self):
        for low, high in (("api", "core"), ("core", "space"), ("combat", "rules"), ("rules", "tick")):
            self.assert_refused({f"runtime/sim/{low}/x.h": f'"runtime/sim/{high}/x.h"'}, "only those below")


if __name__ == "__main__":
    unittest.main()
