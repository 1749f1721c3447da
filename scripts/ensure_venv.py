"""Makes .venv from requirements.txt when it is missing or stale. Standard library only."""

import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
REQUIREMENTS = ROOT / "requirements.txt"
INSTALLED = VENV / "installed-requirements.txt"


def main() -> None:
    python = VENV / "bin" / "python"
    wanted = REQUIREMENTS.read_bytes()
    if python.exists() and INSTALLED.exists() and INSTALLED.read_bytes() == wanted:
        return
    if not find_spec("ensurepip"):
        sys.exit(
            f"{sys.executable} cannot make a virtual environment until one more package is "
            "installed.\nOn Debian or Ubuntu, run this and try again: "
            f"sudo apt install python3.{sys.version_info.minor}-venv"
        )
    print("Installing Bingosite's requirements into .venv …", file=sys.stderr)
    venv.create(VENV, with_pip=True, clear=True, symlinks=True)
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*install, "-r", REQUIREMENTS], stdout=sys.stderr).returncode:
        sys.exit("The requirements could not be installed. See pip's message above.")
    INSTALLED.write_bytes(wanted)


if __name__ == "__main__":
    main()
