"""ZIP archives: workbooks and Inspect's logs."""

import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.files import limits
from judgekit.files.json_rows import parse

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:  # Inspect compresses with Zstandard
    from backports.zstd import ZstdError, zipfile

_DAMAGE = (zipfile.BadZipFile, zlib.error, ZstdError, EOFError, ValueError, RuntimeError, OSError)


def open_archive(path: Path) -> Any:
    """The sizes that an archive states are binding: zipfile unpacks no more than that."""
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        cause = "damaged, protected by a password, or of another type"
        raise InputError(f"{path} is no readable {path.suffix} file: it is {cause}") from None
    if sum(member.file_size for member in archive.infolist()) > limits.DOCUMENT_BYTES:
        archive.close()
        raise InputError(limits.too_large(f"{path} unpacks to"))
    return archive


def json_members(path: Path, folder: str, order: Callable[[str], Any]) -> Iterator[tuple[str, Any]]:
    """The name and value of each JSON file in `folder`. A value may be an InputError."""
    with open_archive(path) as archive:
        names = {n for n in archive.namelist() if n.startswith(folder) and n.endswith(".json")}
        for name in sorted(names, key=order):
            try:
                value = parse(archive.read(name).decode())
            except _DAMAGE as error:
                value = InputError(f"damaged ({error})")
            yield name, value
