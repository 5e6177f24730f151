"""DataFrames as rows, without importing the library that made them."""

from collections.abc import Iterable
from typing import Any


def is_frame(source: Any) -> bool:
    return any(hasattr(source, method) for method in ("to_dicts", "to_pylist", "itertuples"))


def records(source: Any) -> Iterable[Any]:
    """Return the rows of a pandas or Polars frame or an Arrow table, or else `source` itself."""
    for method in ("to_dicts", "to_pylist"):
        if hasattr(source, method):
            return list(getattr(source, method)())
    if not hasattr(source, "itertuples"):
        rows: Iterable[Any] = source
        return rows
    if source.index.name is not None and source.index.name not in source.columns:
        source = source.reset_index()
    filled = source.astype(object).where(source.notna(), None)
    return [{str(k): _plain(v) for k, v in row.items()} for row in filled.to_dict("records")]


def _plain(value: Any) -> Any:
    """Turn NumPy arrays, which is how pandas reads Parquet's lists, back into lists."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    return [_plain(inner) for inner in value] if isinstance(value, list) else value
