"""ZIP archives: workbooks and Inspect's logs."""

import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judgekit._errors import InputError
from judgekit.files import limits
from judgekit.files.json_rows import parse
from judgekit.files.row import Row

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:  # Inspect compresses with Zstandard
    from backports.zstd import ZstdError, zipfile

_DAMAGE = (zipfile.BadZipFile, zlib.error, ZstdError, EOFError, ValueError, RuntimeError, OSError)


def open_archive(path: Path) -> Any:
    """Open a ZIP file within the size limit. zipfile never unpacks more than the stated sizes."""
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        cause = "damaged, protected by a password, or of another type"
        raise InputError(f"{path} is no readable {path.suffix} file: it is {cause}") from None
    if sum(member.file_size for member in archive.infolist()) > limits.DOCUMENT_BYTES:
        archive.close()
        raise InputError(limits.too_large(f"{path} unpacks to"))
    return archive


def read_eval(path: Path) -> Iterator[Row]:
    """Yield the samples of an Inspect .eval file, by epoch and then by id as in a JSON log."""
    with open_archive(path) as archive:
        names = {n for n in archive.namelist() if n.startswith("samples/") and n.endswith(".json")}
        if not names:
            raise InputError(f"{path} holds no samples; was it written with --no-log-samples?")
        for number, name in enumerate(sorted(names, key=_sample_order), 1):
            try:
                value = parse(archive.read(name).decode())
            except _DAMAGE as error:
                value = InputError(f"damaged ({error})")
            yield Row(number, name, value)


def _sample_order(name: str) -> tuple[str, str]:
    id, _, epoch = name.removeprefix("samples/").removesuffix(".json").rpartition("_epoch_")
    return epoch.zfill(20), id.zfill(20) if id.isdigit() else id
