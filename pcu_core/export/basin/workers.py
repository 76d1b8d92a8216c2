"""Run one task over many jobs, here, on every core or on a Dask cluster, with few results in memory at a time."""

import operator
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from importlib import import_module
from multiprocessing import get_context
from typing import Any, TypeVar

from pcu_core.errors import InputError
from pcu_core.startup import do_without_scikit_learn

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")
AHEAD_PER_WORKER = 4
CONNECT_SECONDS = 10

_task: Callable[[Any], Any]


def on_cores(task: Callable[[Job], Outcome], jobs: Iterable[Job], workers: int) -> Iterator[Outcome]:
    """The outcomes, in the order of the jobs."""
    if workers <= 1:
        yield from map(task, jobs)
        return
    # The task travels as bytes, so that the workers all load their libraries at once.
    # Forking would start sooner, but can deadlock once OpenMP has run.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (pickle.dumps(task),))
    try:
        yield from _in_order(lambda job: pool.submit(_run, job), jobs, workers)
    except BrokenExecutor:
        raise InputError("A worker process was stopped, most likely for lack of memory. Try a lower --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def on_cluster(task: Callable[[Job], Outcome], jobs: Iterable[Job], address: str) -> Iterator[Outcome]:
    """The same on a Dask cluster, whose workers need this package."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError("--scheduler needs Dask. Install this package with its [dask] extra.") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address} ({error}). Check the address.") from None
    with client:
        try:
            shared = client.scatter([task], broadcast=True, hash=False, direct=False)[0]
            threads = sum(client.nthreads().values())
            yield from _in_order(partial(client.submit, operator.call, shared, pure=False), jobs, threads)
        except (distributed.KilledWorker, TimeoutError) as error:
            raise InputError(f"The Dask cluster at {address} failed ({error}). Check its workers.") from None


def _in_order(submit: Callable[[Any], Any], jobs: Iterable[Any], workers: int) -> Iterator[Any]:
    pending: deque[Any] = deque()
    for job in jobs:
        pending.append(submit(job))
        if len(pending) >= AHEAD_PER_WORKER * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _start_worker(task: bytes) -> None:
    global _task
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    do_without_scikit_learn()
    _task = pickle.loads(task)


def _run(job: Any) -> Any:
    return _task(job)
