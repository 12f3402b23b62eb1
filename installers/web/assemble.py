"""Makes the browser edition's static files from Pyodide and a folder of installed packages.

python -m installers.web.assemble PYODIDE PACKAGES SERVER_MODULE TARGET
"""

import gzip
import json
import shutil
import subprocess
import sys
import sysconfig
from hashlib import sha256
from pathlib import Path

from installers.gather_licences import libraries

HERE = Path(__file__).parent
# Patterns within the packages. The site is in English, on SQLite.
NOT_NEEDED = (
    "bin",
    ".lock",
    "*.dist-info/RECORD",
    "*.dist-info/direct_url.json",
    "*.dist-info/uv_cache.json",
    "*.dist-info/sboms",
    "django/contrib/gis",
    "django/contrib/postgres",
    "django/db/backends/mysql",
    "django/db/backends/oracle",
    "django/db/backends/postgresql",
    "django/**/locale/*/LC_MESSAGES",
    "django/**/select2",
    "django/**/img/gis",
    "django_htmx/**/ext",
    "icalendar/tests",
    "**/*.pyi",
)
# Pyodide's package has no licence file.
PYODIDES_LICENCE = Path("/usr/share/common-licenses/MPL-2.0")
PYTHONS_LICENCE = Path(sysconfig.get_path("stdlib")) / "LICENSE.txt"


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()


def licences(pyodide: Path, packages: Path) -> str:
    version = json.loads((pyodide / "package.json").read_text())["version"]
    source = "MPL-2.0. Its source is at github.com/pyodide/pyodide"
    parts = [
        (f"pyodide-{version}", source, [PYODIDES_LICENCE]),
        ("python", "PSF-2.0", [PYTHONS_LICENCE]),
        *sorted(libraries(packages)),
    ]
    index = [f"{name}: {licence}" for name, licence, _ in parts]
    texts = [f"\n==== {name} ====\n\n{f.read_text()}" for name, _, files in parts for f in files]
    return "\n".join([*index, *texts])


def move_static_files(packages: Path, static: Path) -> None:
    for folder in list(packages.glob("**/static")):
        shutil.copytree(folder, static, dirs_exist_ok=True)
        shutil.rmtree(folder)
    for minified in list(static.rglob("*.min.js")):
        minified.with_name(minified.name.replace(".min", "")).unlink(missing_ok=True)


def packed(packages: Path) -> bytes:
    """As `unpack` in worker/python.js reads it."""
    index = [
        (path.relative_to(packages).as_posix(), path.stat().st_size if path.is_file() else None)
        for path in sorted(packages.rglob("*"))
    ]
    return b"".join([json.dumps(index).encode(), b"\n", *map(Path.read_bytes, files_in(packages))])


def as_a_functions_body(module: bytes) -> bytes:
    """Imported, its megabyte would be fetched uncompressed with each look for a newer worker."""
    body = module.replace(b"import.meta.url", b"location.href").replace(
        b"export default", b"return"
    )
    return b'"use strict";' + body


def write_build(pyodide: Path, packages: Path, server: str, build: Path) -> None:
    move_static_files(packages, build / "static")
    subprocess.run(["node", HERE / "compile.mjs", pyodide, packages, server], check=True)
    for name, content in {
        "packages": packed(packages),
        "pyodide.asm.js": as_a_functions_body((pyodide / "pyodide.asm.mjs").read_bytes()),
        "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": (pyodide / "compiled_stdlib.zip").read_bytes(),
    }.items():
        (build / f"{name}.bin").write_bytes(gzip.compress(content, 6, mtime=0))
    for folder in ("start", "worker"):
        shutil.copytree(HERE / folder, build / folder)
    # The browser keeps the worker's scripts by itself.
    kept = [path for path in files_in(build) if path.parent.name != "worker"]
    kept += [build / ".." / name for name in ("icon.png", "licences.txt", "manifest.json")]
    contents = {
        "SERVER": server,
        "LOCK": json.loads((pyodide / "pyodide-lock.json").read_text()) | {"packages": {}},
        "SIZES": {path.relative_to(build).as_posix(): path.stat().st_size for path in kept},
    }
    exports = (f"export const {name} = {json.dumps(value)};\n" for name, value in contents.items())
    (build / "contents.js").write_text("".join(exports))
    # Not every server knows the type of a .mjs file.
    shutil.copy(pyodide / "pyodide.mjs", build / "pyodide.js")


def name_build(target: Path, build: Path) -> None:
    """For what it holds, so that a browser sees a new build by the change in worker.js."""
    name = sha256(b"".join(map(Path.read_bytes, files_in(target)))).hexdigest()[:12]
    page = (build / "start/index.html").read_text().replace("@BUILD@", name)
    (build / "start/index.html").write_text(page)
    (target / "index.html").write_text(page)
    (target / "worker.js").write_text(f'import "./{name}/worker/main.js";\n')
    build.rename(target / name)


def main(pyodide: Path, packages: Path, server: str, target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
    build = target / "build"
    build.mkdir(parents=True)
    (target / "licences.txt").write_text(licences(pyodide, packages), "utf-8-sig")
    for name in ("icon.png", "manifest.json"):
        shutil.copy(HERE / name, target)
    for pattern in NOT_NEEDED:
        for path in list(packages.glob(pattern)):
            # Django will not start without its English catalogue.
            if path.parent.name != "en":
                remove(path)
    write_build(pyodide, packages, server, build)
    name_build(target, build)


if __name__ == "__main__":
    pyodide, packages, server, target = sys.argv[1:]
    main(Path(pyodide), Path(packages), server, Path(target))
