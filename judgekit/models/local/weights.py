"""Find a model's weights: download and convert them once, then reuse them."""

import hashlib
import json
import re
import shutil
import sys
from pathlib import Path

from judgekit._errors import ModelError
from judgekit._paths import downloads

# The built-in rubrics' fitted numbers hold for these weights.
_REVISIONS = {
    "google/flan-t5-large": "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
}
_FILES = ("config.json", "tokenizer.json", "model.safetensors")


def converted(name: str) -> Path:
    """The folder of the CTranslate2 model for a hub id or a checkpoint's folder."""
    from filelock import FileLock

    folder = Path(name).expanduser()
    if all((folder / file).is_file() for file in ("model.bin", "tokenizer.json")):
        return folder
    target = downloads("models") / _cache_name(name, folder)
    if target.is_dir():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.is_dir():
                _convert(name, folder if folder.is_dir() else _download(name), target)
    except OSError as error:
        raise ModelError(
            f"cannot store local:{name} ({error}); set JUDGEKIT_HOME to a folder with room"
        ) from None
    return target


def version_of(folder: Path) -> str:
    """Tells weights apart, and for a hub's model is the same on every machine."""
    if folder.parent == downloads("models"):
        return folder.name
    return f"{folder.resolve()} {(folder / 'model.bin').stat().st_mtime_ns}"


def _cache_name(name: str, folder: Path) -> str:
    version = _REVISIONS.get(name, name)
    if folder.is_dir():
        if missing := [file for file in _FILES if not (folder / file).is_file()]:
            raise ModelError(f"{folder} lacks {', '.join(missing)}; name a T5 checkpoint's folder")
        version = f"{folder.resolve()} {(folder / _FILES[-1]).stat().st_mtime_ns}"
    digest = hashlib.sha256(version.encode()).hexdigest()[:12]
    return re.sub(r"[^\w-]", "-", folder.name) + f"-int8-{digest}"


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    def fetch(file: str) -> Path:
        try:
            return Path(hf_hub_download(name, file, revision=_REVISIONS.get(name)))
        except Exception as error:  # the hub client raises many kinds, its transport's too
            raise ModelError(
                f"local:{name} is no folder and cannot be downloaded ({type(error).__name__}); "
                "check the name, the connection and the free disk space"
            ) from None

    _require_t5(name, fetch(_FILES[0]))
    print(f"Fetching {name}; this happens once.", file=sys.stderr)
    return [fetch(file) for file in _FILES][-1].parent


def _require_t5(name: str, config: Path) -> None:
    try:
        kind = json.loads(config.read_bytes())["model_type"]
    except (ValueError, LookupError, TypeError):
        kind = "unknown"
    if kind != "t5":
        raise ModelError(
            f"local:{name} is of type {kind}, and only T5 models run in process; "
            "serve it with llama.cpp, vLLM or Ollama and use openai:NAME"
        )


def _convert(name: str, source: Path, target: Path) -> None:
    from safetensors import SafetensorError

    from judgekit.models.local.convert import convert

    _require_t5(name, source / _FILES[0])
    print(f"Converting {name} to int8 in {target.parent}.", file=sys.stderr)
    unfinished = Path(f"{target}.partial")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    try:
        convert(source, unfinished)
    except (SafetensorError, ValueError, LookupError, TypeError) as error:
        raise ModelError(f"the checkpoint in {source} cannot be converted: {error}") from None
    unfinished.rename(target)
