"""Usage: python -I - DRAFT FINAL REQUIREMENT

Installs into the virtual environment DRAFT, making it if need be, and readies it to be renamed FINAL.
"""
import importlib.util
import os
import site
import subprocess
import sys
import venv
from pathlib import Path

NO_VENV = 90


def create(draft: Path) -> None:
    if importlib.util.find_spec("ensurepip") is None:
        sys.exit(NO_VENV)
    # Environments do not nest, so the packages of the one that runs this are added by path.
    nested = sys.prefix != sys.base_prefix
    venv.create(draft, system_site_packages=not nested, symlinks=True, with_pip=True)
    if nested:
        lines = [f"import site; site.addsitedir({folder!a})\n" for folder in site.getsitepackages()]
        next(draft.glob("lib/*/site-packages")).joinpath("reins-base.pth").write_text("".join(lines))


def repoint_scripts(draft: Path, final: Path) -> None:
    for script in (draft / "bin").iterdir():
        if script.is_file() and not script.is_symlink():
            text = script.read_bytes()
            if os.fsencode(draft) in text and b"\0" not in text:
                script.write_bytes(text.replace(os.fsencode(draft), os.fsencode(final)))


def main(draft: Path, final: Path, requirement: str) -> None:
    if not (draft / "pyvenv.cfg").exists():
        create(draft)
    options = ["--no-input", "--no-cache-dir", "--disable-pip-version-check", "--no-warn-script-location"]
    status = subprocess.call(
        [draft / "bin/python", "-I", "-m", "pip", "install", *options, "--progress-bar=off", "--", requirement]
    )
    if status != 0:
        sys.exit(1)
    repoint_scripts(draft, final)


main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
