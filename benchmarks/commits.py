"""Other commits of this project, unpacked so that a benchmark can run them beside the working tree."""

import os
import subprocess
import tomllib
from pathlib import Path

RELEASED = "4b02452"
_ROOT = Path(__file__).parent.parent


def unpack(commit: str, folder: Path) -> dict[str, str]:
    """Return the environment in which Python imports that commit's packages."""
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=_ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    return {"PYTHONPATH": os.pathsep.join(str((folder / package).parent) for package in packages)}
