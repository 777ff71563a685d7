"""Installs the build into a scratch folder, and uses it from there. Usage: installed.py BUILD_FOLDER"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1)).resolve()


class Installed(unittest.TestCase):
    home: Path
    prefix: Path

    @classmethod
    def run_here(cls, *command: str | Path) -> str:
        result = subprocess.run(command, cwd=cls.home, capture_output=True, text=True, check=False)
        assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
        return result.stdout

    @classmethod
    def setUpClass(cls) -> None:
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.run_here("cmake", "--install", BUILD, "--prefix", cls.home / "first")
        cls.prefix = (cls.home / "first").rename(cls.home / "мои программы")
        cls.run_here(cls.prefix / "bin/playbench", "new", "我的 game")
        cls.run_here(cls.prefix / "bin/playbench", "export", "我的 game", "-o", "game.zip")

    def test_the_graphical_programs_draw(self) -> None:
        self.run_here(self.prefix / "bin/playbench-editor", "我的 game", "--screenshot", "editor.png")
        self.run_here(self.prefix / "bin/playbench-player", "game.zip", "--screenshot", "player.png")
        for name in ("editor.png", "player.png"):
            self.assertGreater((self.home / name).stat().st_size, 5000)

    @unittest.skipUnless(shutil.which("weston"), "weston is not installed")
    def test_the_editor_opens_on_wayland_without_x(self) -> None:
        sockets = Path(self.enterContext(tempfile.TemporaryDirectory()))
        hidden = ("DISPLAY", "QT_QPA_PLATFORM", "SDL_VIDEODRIVER")
        desktop = {name: value for name, value in os.environ.items() if name not in hidden}
        desktop |= {"XDG_RUNTIME_DIR": str(sockets), "WAYLAND_DISPLAY": "test"}
        editor = [self.prefix / "bin/playbench-editor", "我的 game", "--screenshot", "wayland.png"]
        refused = subprocess.run(editor, cwd=self.home, env=desktop, capture_output=True, text=True, check=False)
        self.assertEqual(refused.returncode, 2)
        self.assertIn("Cannot open a window", refused.stderr)

        command = ["weston", "--backend=headless-backend.so", "--use-pixman", "--socket=test", "--no-config"]
        weston = self.enterContext(subprocess.Popen(command, env=desktop, stderr=subprocess.DEVNULL))
        self.addCleanup(weston.terminate)
        while not (sockets / "test").exists() and weston.poll() is None:
            time.sleep(0.05)
        subprocess.run(editor, cwd=self.home, env=desktop, check=True)
        self.assertGreater((self.home / "wayland.png").stat().st_size, 5000)
        player = [self.prefix / "bin/playbench-player", "game.zip", "--save", "save.json", "--record", "runs"]
        refused = subprocess.run(player, cwd=self.home, env=desktop, capture_output=True, text=True, check=False)
        self.assertIn("has no keyboard or mouse", refused.stderr)

    def test_the_command_line_links_no_gui_library(self) -> None:
        self.assertNotRegex(self.run_here("ldd", self.prefix / "bin/playbench"), "Qt6Gui|SDL|libX11")

    def test_a_game_builds_against_the_package(self) -> None:
        shutil.copytree(self.prefix / "share/playbench/examples/cpp", self.home / "source")
        self.run_here("cmake", "-S", "source", "-B", "tiny", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.run_here("cmake", "--build", "tiny")
        output = self.run_here(self.home / "tiny/tiny_game", "game.zip")
        self.assertIn("walker has 95 health at wave 10", output)
        self.assertRegex(output, r"lasts until wave [2-9]\n")

    def test_godot_mounts_a_bundle(self) -> None:
        def health_in(bundle: str) -> str:
            return self.run_here("godot3-server", "--path", self.prefix / "share/playbench/examples/godot",
                                 "-s", "read_bundle.gd", self.home / bundle, "walker", "10")  # fmt: skip

        self.assertIn("Walker has 95 health at wave 10", health_in("game.zip"))
        walker = shutil.copytree(self.home / "我的 game", self.home / "other") / "enemies/walker.json"
        walker.write_text(json.dumps({"name": "Walker", "max_health": "1 / 2 + floor(wave / 4) * 1.5"}))
        self.run_here(self.prefix / "bin/playbench", "export", "other", "-o", "other.zip")
        self.assertIn("Walker has 3.5 health", health_in("other.zip"))

    def test_the_manual_page_has_each_command_and_option(self) -> None:
        page = gzip.decompress((self.prefix / "share/man/man1/playbench.1.gz").read_bytes()).decode()
        for part in ("playbench validate", "playbench migrate", r"\-\-max\-change", "Fail on warnings too"):
            self.assertIn(part, page)

    def test_the_shell_completes_commands_and_options(self) -> None:
        def completed(*words: str) -> list[str]:
            script = ('source "$0"; COMP_WORDS=(playbench "$@"); COMP_CWORD=$#;'
                      '_playbench playbench "${@: -1}"; echo "${COMPREPLY[@]}"')  # fmt: skip
            file = self.prefix / "share/bash-completion/completions/playbench"
            return self.run_here("bash", "-c", script, file, *words).split()

        self.assertEqual(completed("v"), ["validate", "verify"])
        self.assertEqual(completed("export", "--w"), ["--watch"])
        self.assertEqual(completed("export", "my"), [])


if __name__ == "__main__":
    unittest.main()
