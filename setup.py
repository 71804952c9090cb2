"""Bundles the files that the command line needs into the wheel; all else is in pyproject.toml."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

BUNDLED = ("settings.ini", "data/*.*", "nbs/studies/*.ipynb", "nbs/templates/*.ipynb")


class BuildWithBundle(build_py):
    def run(self) -> None:
        super().run()
        for pattern in BUNDLED:
            for file in Path().glob(pattern):
                target = Path(self.build_lib, "causal_nb", "_bundle", file)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)


setup(cmdclass={"build_py": BuildWithBundle})
