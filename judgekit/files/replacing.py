"""Write a file without harming an earlier one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from judgekit._errors import InputError


def partial_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write beside `path`, and take its place only when done. What was written is kept."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file to write")
    stream = path.exists() and not path.is_file()  # a pipe or a device is never replaced
    final = path.resolve() if path.is_symlink() and not stream else path
    target = path if stream else partial_path(final)
    ours = False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with target.open("a") as claim:
            ours = not stream and _claim(claim, path)
            with target.open("w", encoding="utf-8", newline="\n", buffering=1) as file:
                yield file
                if not stream:
                    file.flush()
                    os.fsync(file.fileno())
            if sys.platform == "win32":  # where an open file cannot be renamed
                claim.close()
            if not stream:
                target.replace(final)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if ours and target.is_file() and not target.stat().st_size:
            target.unlink()


def _claim(file: TextIO, path: Path) -> bool:
    """Two runs that wrote one file would leave neither's verdicts whole."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"another run is writing {path}; wait, or name another") from None
        except OSError:  # a file system without locks
            pass
    return True
