"""Copies the licence of each part of the Windows download into one folder, with an index.

The browser edition's build also uses `libraries`.
"""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

# What conda-forge adds to Python, and the build leaves out.
NOT_SHIPPED = {
    "ca-certificates",
    "packaging",
    "pip",
    "setuptools",
    "tk",
    "ucrt",
    "vcomp14",
    "wheel",
}
LICENCE_FILE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
NSIS_LICENCE = Path("/usr/share/doc/nsis/copyright")

Part = tuple[str, str, list[Path]]


def python_parts(prefix: Path) -> Iterator[Part]:
    for record in (prefix / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text())
        if package["name"] not in NOT_SHIPPED:
            files = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
            yield f"{package['name']}-{package['version']}", package["license"], list(files)


def libraries(site_packages: Path) -> Iterator[Part]:
    for library in distributions(path=[str(site_packages)]):
        about = library.metadata
        licence = about.get("License-Expression") or about.get("License") or "See its folder"
        named = (file for file in library.files or [] if LICENCE_FILE.search(file.name))
        files = [Path(str(file.locate())) for file in named if ".dist-info" in str(file)]
        if library.name != "bunco-night":
            yield f"{library.name}-{library.version}", licence.splitlines()[0], files


def main(prefix: Path, site_packages: Path, target: Path) -> None:
    parts = sorted(
        [*python_parts(prefix), *libraries(site_packages), ("NSIS", "Zlib", [NSIS_LICENCE])]
    )
    for name, _, files in parts:
        for file in filter(Path.is_file, files):
            (target / name).mkdir(parents=True, exist_ok=True)
            shutil.copy(file, target / name)
    index = "".join(f"{name}: {licence}\n" for name, licence, _ in parts)
    (target / "index.txt").write_text(index, newline="\r\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
