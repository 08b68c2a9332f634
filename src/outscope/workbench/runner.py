"""Running a task over chunks, in order: in this process, in local workers or on a Dask cluster."""

from __future__ import annotations

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from outscope import __version__
from outscope.core.errors import InputError, OutscopeError, import_extra
from outscope.workbench.shards import Shards

__all__ = ["Runner"]

_Chunk = TypeVar("_Chunk")
_Result = TypeVar("_Result")
_Submit = Callable[[Callable[[], Any]], Future[Any]]
_Pool = tuple[_Submit, Callable[[], int]]
"""How to start a job, and how many chunks to keep under way just now."""

_CONNECT_SECONDS = 10
_AHEAD = 3  # chunks under way for each worker


@dataclass(frozen=True)
class Runner:
    """Where chunks are worked on, and where their results are kept for a rerun.

    `workers` counts processes on this machine; `scheduler` is the address of a Dask scheduler.
    """

    workers: int = 1
    scheduler: str | None = None
    shards: Shards | None = None

    def __post_init__(self) -> None:
        if self.workers < 1:
            raise InputError(f"the number of workers must be at least 1, not {self.workers}")
        if self.scheduler is not None and self.workers > 1:
            raise InputError("give workers or a scheduler, not both: a cluster has its own workers")

    def map(self, task: Callable[[_Chunk], _Result], chunks: Iterable[_Chunk]) -> Iterator[_Result]:
        """Stream `task(chunk)` for each chunk, in order, reading only a few chunks ahead.

        The `repr` of the task and of a chunk must determine the result, which must be plain JSON
        data. What comes before a fault in the input is still given.
        """
        pending: deque[tuple[int, str, Future[_Result]]] = deque()
        with self._pool() as (submit, ahead):
            try:
                for number, chunk in enumerate(_ending_in_fault(chunks)):
                    pending.append((number, *self._start(submit, task, number, chunk)))
                    while pending and (len(pending) >= ahead() or pending[0][2].done()):
                        yield self._finish(*pending.popleft())
                while pending:
                    yield self._finish(*pending.popleft())
            except (BrokenExecutor, CancelledError) as error:
                cause = "the scheduler was lost" if self.scheduler else "a worker was killed"
                advice = "; run the command again to resume" if self.shards else ""
                raise OutscopeError(f"{cause} before the work was done{advice}") from error

    def _start(
        self, submit: _Submit, task: Callable[[Any], Any], number: int, chunk: Any
    ) -> tuple[str, Future[Any]]:
        """The key under which the result is still to be stored, if any, and its future."""
        known: Future[Any] = Future()
        if isinstance(chunk, OutscopeError):
            known.set_exception(chunk)
            return "", known
        key = self.shards.key(task, chunk) if self.shards else ""
        if self.shards and (stored := self.shards.read(number, key)) is not None:
            known.set_result(stored)
            return "", known
        return key, submit(partial(_same_version, __version__, task, chunk))

    def _finish(self, number: int, key: str, future: Future[_Result]) -> _Result:
        result = future.result()
        if self.shards and key:
            self.shards.write(number, key, result)
        return result

    def _pool(self) -> AbstractContextManager[_Pool]:
        if self.scheduler is not None:
            return _cluster(self.scheduler)
        return _processes(self.workers) if self.workers > 1 else nullcontext((_here, lambda: 1))


def _same_version(version: str, task: Callable[[_Chunk], _Result], chunk: _Chunk) -> _Result:
    if version != __version__:
        raise OutscopeError(f"a worker has Outscope {__version__}; install {version} there too")
    return task(chunk)


def _ending_in_fault(chunks: Iterable[_Chunk]) -> Iterator[_Chunk | OutscopeError]:
    try:
        yield from chunks
    except OutscopeError as error:
        yield error


def _here(job: Callable[[], _Result]) -> Future[_Result]:
    future: Future[_Result] = Future()
    future.set_result(job())
    return future


@contextmanager
def _processes(workers: int) -> Iterator[_Pool]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool.submit, lambda: _AHEAD * workers
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    for name in ("OUTSCOPE_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[_Pool]:
    distributed = import_extra("distributed", "cluster")
    if not address.strip():  # Dask would start a cluster of its own
        raise InputError("the scheduler's address is empty; write one like tcp://HOST:8786")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise OutscopeError(f"cannot reach a Dask scheduler at {address}: {error}") from error

    def ahead() -> int:
        return _AHEAD * max(2, sum(client.nthreads().values()))

    with client:
        try:
            # Not `get_executor`, whose futures never end if the scheduler is lost at a bad moment.
            yield partial(client.submit, pure=False), ahead
        except distributed.KilledWorker as error:
            raise OutscopeError(f"workers keep dying on one chunk: {error}") from error
        except Exception as error:
            if client.status == "running" and not isinstance(
                error, distributed.comm.CommClosedError
            ):
                raise
            raise OutscopeError(f"lost the Dask scheduler at {address}") from error
