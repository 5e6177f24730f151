"""Judge across a Ray cluster. It needs the extra `ray`."""

import logging
import pickle
from collections.abc import Generator, Iterable, Mapping
from itertools import islice
from typing import Any

from judgekit._errors import JudgekitError
from judgekit.judging.base import BaseJudge
from judgekit.results.verdict import Verdict
from judgekit.transcripts.files import read_cases

__all__ = ["Scorer"]

_CASES_A_WAVE = 8  # times the concurrency: a block ends with its slowest case
_COLUMNS = ("id", "status", "label", "score")


class Scorer:
    """A class for `Dataset.map_batches`, so that each worker loads its model once.

        dataset.map_batches(Scorer, fn_constructor_args=[judge], batch_format="pyarrow")

    It gives `id`, `status`, `label`, `score`, and the whole `verdict` as JSON.
    `fields` is as in `read_cases`. Give the rows an `id`, as Ray does not keep their order.
    """

    def __init__(self, judge: BaseJudge, fields: Mapping[str, str] | None = None) -> None:
        self._judge, self._fields = judge, fields

    def __call__(self, batch: Any) -> Any:
        import pandas as pd
        import pyarrow as pa

        if isinstance(batch, Mapping):  # Ray's default, an array for each column
            batch = pd.DataFrame({name: list(column) for name, column in batch.items()})
        verdicts = self._judge.map(read_cases(batch, fields=self._fields))
        kinds = {name: pa.float64() if name == "score" else pa.string() for name in _COLUMNS}
        columns = {n: pa.array([getattr(v, n) for v in verdicts], kinds[n]) for n in _COLUMNS}
        return pa.table({**columns, "verdict": [verdict.to_json() for verdict in verdicts]})


class _BlockScorer:
    """Cases and verdicts travel pickled, as Arrow cannot type every user's metadata."""

    def __init__(self, judge: BaseJudge) -> None:
        self._judge = judge

    def __call__(self, batch: Any) -> Any:
        import pyarrow as pa

        result: list[Verdict] | JudgekitError
        try:
            result = self._judge.map(pickle.loads(batch["cases"][0].as_py()))
        except JudgekitError as error:  # Ray would bury it in a traceback
            result = error
        return pa.table({"verdicts": [pickle.dumps(result)]})


def _stream(
    judge: BaseJudge, cases: Iterable[Any], address: str, size: int
) -> Generator[Verdict, None, None]:
    """In input order, with a worker on each node. Ray gives a lost worker's block to another."""
    ray = _connect(address)
    import pyarrow as pa

    try:
        rest = iter(cases)
        blocks = iter(lambda: list(islice(rest, size * _CASES_A_WAVE)), [])
        stored = [ray.put(pa.table({"cases": [pickle.dumps(block)]})) for block in blocks]
        nodes = sum(node["Alive"] and "CPU" in node["Resources"] for node in ray.nodes())
        if not nodes:
            raise JudgekitError(f"no node of the Ray cluster at {address} offers a CPU")
        judged = ray.data.from_arrow_refs(stored).map_batches(
            _BlockScorer,
            fn_constructor_args=[judge],
            batch_size=1,
            batch_format="pyarrow",
            compute=ray.data.ActorPoolStrategy(min_size=1, max_size=nodes, initial_size=nodes),
            num_cpus=1,
            scheduling_strategy="SPREAD",
        )
        for batch in judged.iter_batches(batch_size=1, batch_format="pyarrow"):
            if isinstance(result := pickle.loads(batch["verdicts"][0].as_py()), JudgekitError):
                raise result
            yield from result
    except ray.exceptions.RayError as error:
        advice = "is judgekit installed on every node?"
        raise JudgekitError(f"Ray failed ({str(error).splitlines()[-1]}); {advice}") from None
    finally:
        ray.shutdown()


def _connect(address: str) -> Any:
    try:
        import ray
        import ray.data
    except ImportError:
        raise JudgekitError("--ray needs the extra: pip install './judgekit[ray]'") from None
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError, OSError) as error:
        raise JudgekitError(f"no Ray cluster answers at {address} ({error})") from None
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    return ray
