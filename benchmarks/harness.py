"""What the benchmarks of speed share: the mock provider, cases, environments and timing."""

import json
import os
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
MOCK = ROOT.parent / "shared" / "tools" / "mock_provider.py"
TONE = ROOT / "examples" / "tone.yaml"
MODEL = "gpt-4o-mini"  # a priced name, so that the cost is computed too


class Mock(NamedTuple):
    url: str

    @property
    def env(self):
        return {**os.environ, "OPENAI_BASE_URL": f"{self.url}/v1", "OPENAI_API_KEY": "mock"}

    @property
    def requests(self):
        with urllib.request.urlopen(f"{self.url}/stats") as response:
            return json.load(response)["requests"]


@contextmanager
def mock_provider(*options):
    if not MOCK.is_file():
        sys.exit(f"This benchmark needs {MOCK}")
    command = [sys.executable, MOCK, *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Mock(process.stdout.readline().strip())
        finally:
            process.terminate()


def write_cases(path, count):
    with path.open("w") as file:
        for n in range(count):
            row = {"question": f"Where is parcel {n}?", "answer": "It arrives on Friday. " * 20}
            print(json.dumps({"id": f"case-{n}", **row}), file=file)
    return path


def environment(name, *packages):
    """The Python of an environment that holds these packages and not judgekit."""
    folder = ROOT / "build" / "environments" / name
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", *packages], check=True)
        (folder / "ready").touch()
    return folder / "bin" / "python"


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command, env=None):
    """Of a whole process, which must succeed."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([str(part) for part in command], env=env, **quiet)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"exit status {process.returncode} from {command}")
    peak = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Measured(time.perf_counter() - start, used.ru_utime + used.ru_stime, peak)
