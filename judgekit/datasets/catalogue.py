"""The sets that go by name: our own, which are shipped, and public ones, which are fetched."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from judgekit._paths import shipped
from judgekit.datasets.fetch import RemoteFile, fetch
from judgekit.datasets.public import READERS
from judgekit.rubric import yaml_io
from judgekit.transcripts.files import read_file_rows


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    description: str
    rubric: str
    label_source: Literal["human", "construction"]
    licence: str | None = None
    credit: str | None = None
    files: dict[str, RemoteFile] = Field(default_factory=dict)

    def rows(self) -> Iterator[dict[str, Any]]:
        if not self.files:
            for path in sorted((shipped("calibration") / self.name).glob("*.jsonl")):
                yield from (row for _, _, row in read_file_rows(path))
            return
        paths = {name: fetch(self.name, name, remote) for name, remote in self.files.items()}
        for row in READERS[self.name](paths):
            yield {**row, "set": row["split"], "label_source": self.label_source}


def catalogue() -> dict[str, Entry]:
    entries = yaml_io.load((shipped("calibration") / "catalogue.yaml").read_bytes())
    return {name: Entry(name=name, **fields) for name, fields in entries.items()}
