"""Start the app, or run the checks, with nothing installed but Python 3.11 or later.

    python run.py [--port N]       start the app; options go to `pcu app`
    python run.py test [PATH...]   lint, type-check and test; arguments go to pytest

What each needs is installed in .venv, on first use and again when the pinned versions change.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)
LAUNCH_BROWSER = "from playwright.sync_api import sync_playwright as s\nwith s() as p: p.chromium.launch().close()"


def succeeds(*command: object, quiet: bool = False) -> bool:
    return subprocess.run([str(part) for part in command], cwd=ROOT, capture_output=quiet).returncode == 0


def fingerprint(requirements: str) -> str:
    """Changes with what is to be installed, and when the checkout moves."""
    parts = [os.fsencode(ROOT), (ROOT / requirements).read_bytes(), (ROOT / "pyproject.toml").read_bytes()]
    return hashlib.sha256(b"".join(parts)).hexdigest()


def install(*requirements: str) -> None:
    """Each file's stamp is written last, so an interrupted install is finished by the next run."""
    stamps = {VENV / f"{name}.installed": fingerprint(name) for name in requirements}
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == text for stamp, text in stamps.items()):
        return
    print(f"Installing into {VENV}. This happens once and takes a few minutes.", flush=True)
    has_pip = PYTHON.exists() and succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv and run this again.")
    pinned = [part for name in requirements for part in ("--requirement", name)]
    if not succeeds(PYTHON, "-m", "pip", "install", "--no-deps", "--no-compile", *pinned, "--editable", "."):
        sys.exit("The install failed; pip gives the cause above. Once that is fixed, run this again.")
    for stamp, text in stamps.items():
        stamp.write_text(text)


def install_browser() -> None:
    """A Chromium on PATH, else Playwright's own, else the system's package."""
    if shutil.which("chromium") or succeeds(PYTHON, "-c", LAUNCH_BROWSER, quiet=True):
        return
    if succeeds(PYTHON, "-m", "playwright", "install", "chromium") and succeeds(PYTHON, "-c", LAUNCH_BROWSER):
        return
    can_use_apt = shutil.which("apt-get") and os.geteuid() == 0
    if not (can_use_apt and succeeds("apt-get", "update") and succeeds("apt-get", "install", "--yes", "chromium")):
        sys.exit("The tests need Chromium, which could not be installed. Put `chromium` on PATH and run this again.")


def test(arguments: list[str]) -> int:
    install("requirements.txt", "requirements-test.txt")
    install_browser()
    checks: dict[str, list[object]] = {
        "ruff check": [PYTHON, "-m", "ruff", "check", "."],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check", "."],
        "mypy": [PYTHON, "-m", "mypy"],
        "lint-imports": [PROGRAMS / "lint-imports"],
        "pytest": [PYTHON, "-m", "pytest", "-n", "2", "--dist", "worksteal", *arguments],
    }
    failed = [name for name, command in checks.items() if not succeeds(*command)]
    print(f"Failed: {', '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


def app(arguments: list[str]) -> int:
    install("requirements.txt")
    command = [str(PROGRAMS / "pcu"), "app", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # The server takes this process over, so a signal to it leaves no orphan.
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"This is Python {sys.version.split()[0]}. Run it with Python 3.11 or later.")
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", "")])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Only what gets imported is compiled, and then just once.
    return test(arguments[1:]) if arguments[:1] == ["test"] else app(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
