"""Starts the site in Pyodide, and replaces each module that it loaded with its bytecode.

That is most of the time that a start would take. The rest stays as source, which is smaller.
"""

import gc
import marshal
import sys
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

# Bytecode that is never checked against a source.
HEADER = MAGIC_NUMBER + b"\x01" + bytes(11)


def open_first_page(server_module: str) -> None:
    server, path = import_module(server_module).Server(), "/"
    while path:
        status, headers, _ = server.answer("GET", f"http://localhost{path}", [], b"")
        path = dict(headers).get("Location", "")
    if status != 200:
        raise RuntimeError(f"The first page answered {status}.")


def bytecode_by_source() -> dict[str, bytes]:
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    return {
        spec.origin: HEADER + marshal.dumps(spec.loader.get_code(spec.name))
        for spec in specs
        if spec and str(spec.origin).endswith(".py")
    }


def main(server_module: str) -> None:
    gc.disable()
    # Or each would be compiled a second time, to be kept.
    sys.dont_write_bytecode, sys.pycache_prefix = False, "/tmp/bytecode"
    invalidate_caches()
    open_first_page(server_module)
    compiled = bytecode_by_source()
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(stdlib) as old, ZipFile("/pyodide/compiled_stdlib.zip", "w") as new:
        for entry in old.infolist():
            bytecode = compiled.pop(f"{stdlib}/{entry.filename}", None)
            content = bytecode or old.read(entry)
            entry.filename += "c" if bytecode else ""
            entry.compress_type = ZIP_STORED if bytecode else entry.compress_type
            new.writestr(entry, content)
    for source, bytecode in compiled.items():
        Path(f"{source}c").write_bytes(bytecode)
        Path(source).unlink()
