"""Find a model's weights: download and convert them once, then reuse them."""

import hashlib
import json
import re
import shutil
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from judgekit._errors import ModelError
from judgekit._paths import downloads
from judgekit.models.protocol import Call, Choice, Classified, Classify, Failure, ModelInfo

# The built-in rubrics' fitted numbers hold for these weights.
_REVISIONS = {
    "google/flan-t5-large": "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
}
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
# By a checkpoint's `model_type`. Each is a module of this folder, with a class `Classifier(folder)`
# and a function `convert(checkpoint, folder)`.
ARCHITECTURES = ("t5",)


class Classifier(Protocol):
    version: str

    def prompt_for(self, choice: Choice) -> str: ...

    def encode(self, request: Classify, info: ModelInfo) -> Call[Classified] | Failure: ...

    async def send(self, body: dict[str, Any]) -> str: ...


def architecture_of(folder: Path) -> ModuleType:
    """The module that runs a converted model. One that names no type is a T5."""
    named = folder / "model_type"
    return _architecture(str(folder), named.read_text() if named.is_file() else "t5")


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
    """Identify a model's weights. For a hub's model, the result is the same on every machine."""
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

    _architecture(name, _model_type(fetch(_FILES[0])))  # refuse before the large download
    print(f"Fetching {name}; this happens once.", file=sys.stderr)
    return [fetch(file) for file in _FILES][-1].parent


def _model_type(config: Path) -> str:
    try:
        return str(json.loads(config.read_bytes())["model_type"])
    except (ValueError, LookupError, TypeError):
        return "unknown"


def _architecture(name: str, model_type: str) -> ModuleType:
    if model_type not in ARCHITECTURES:
        known = " and ".join(ARCHITECTURES).upper()
        raise ModelError(
            f"local:{name} is of type {model_type}, and only {known} models run in process; "
            "serve it with llama.cpp, vLLM or Ollama and use openai:NAME"
        )
    return import_module(f"{__package__}.{model_type}")


def _convert(name: str, source: Path, target: Path) -> None:
    from safetensors import SafetensorError

    architecture = _architecture(name, model_type := _model_type(source / _FILES[0]))
    print(f"Converting {name} to int8 in {target.parent}.", file=sys.stderr)
    unfinished = Path(f"{target}.partial")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    try:
        architecture.convert(source, unfinished)
    except (SafetensorError, ValueError, LookupError, TypeError) as error:
        raise ModelError(f"the checkpoint in {source} cannot be converted: {error}") from None
    (unfinished / "model_type").write_text(model_type)
    unfinished.rename(target)
