"""Run every benchmark, or those named: python -m tests.benchmarks [engine window ...].

Each `bench_NAME.py` defines `run()`, which yields a `Figure` for each measurement. Each gets a process of its
own, so that none pays for collecting another's garbage.
"""

import gc
import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

names = sys.argv[1:] or sorted(
    p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py")
)
if len(names) > 1:
    sys.exit(max(subprocess.call([sys.executable, "-m", "tests.benchmarks", name]) for name in names))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the program sets it
gc.set_threshold(30_000)  # as often as the window collects
with tempfile.TemporaryDirectory() as home:
    os.environ["VCEXPLORER_HOME"] = home
    print(f"\n{names[0]}", flush=True)
    for figure in import_module(f"tests.benchmarks.bench_{names[0]}").run():
        print(figure, flush=True)
