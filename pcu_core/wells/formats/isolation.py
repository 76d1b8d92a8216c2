"""Native readers run in a process of their own, since a damaged file can crash them, and the server with them."""

import faulthandler
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from pcu_core.errors import InputError
from pcu_core.limits import MEGABYTE

Result = TypeVar("Result")

_IDLE_SECONDS, _LEAST_SECONDS, _MOST_SECONDS = 10, 30, 1200
_LEAST_MEMORY = 2000 * MEGABYTE
_ANSWER = b"The answer follows.\n"
_idle: dict[int, Any] = {}  # by our own process id, so that a forked copy never shares our pipes


def isolated(read: Callable[[], Result], file_size: int) -> Result:
    """What `read`, which must be picklable, returns or raises, given time and memory to suit the file's size."""
    seconds = min(_LEAST_SECONDS + 10 * file_size / MEGABYTE, _MOST_SECONDS)
    job, deadline = (read, seconds, _LEAST_MEMORY + 100 * file_size), time.monotonic() + seconds
    used = _idle.pop(os.getpid(), None)
    answer = _ask(used, job) if used else None
    if answer is None and time.monotonic() < deadline:  # a used process may have ended for its own reasons
        answer = _ask(_start(), job)
    if answer is None:
        raise InputError("it is damaged, or too large for the free memory: its reader gave up. Export it again.")
    if isinstance(answer[0], Exception):
        raise answer[0]
    return answer[0]


def _start() -> Any:
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    try:
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment)
    except OSError as error:
        raise InputError(f"its reader could not be started ({error.strerror}). Close other programs.") from error


def _ask(process: Any, job: object) -> tuple[Any] | None:
    """None if the process dies. If it answers, it is kept for the next file."""
    try:
        pickle.dump(job, process.stdin)
        process.stdin.flush()
        while process.stdout.readline() not in (_ANSWER, b""):
            pass  # whatever else the process has printed
        answer = (pickle.load(process.stdout),)
        process = None if _idle.setdefault(os.getpid(), process) is process else process
        return answer
    except (OSError, EOFError, pickle.UnpicklingError):
        return None
    finally:
        if process:
            with suppress(OSError), process:
                process.kill()


def _serve() -> None:
    """Answer until idle, out of time or out of memory. The watchdog is a C thread, which no native loop can block."""
    while True:
        faulthandler.dump_traceback_later(_IDLE_SECONDS, exit=True)
        sys.stdin.buffer.peek()  # type: ignore[union-attr]
        faulthandler.cancel_dump_traceback_later()
        read, seconds, memory = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(seconds, exit=True)
        if sys.platform == "linux":
            import resource

            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold well data
            with suppress(ValueError):  # a lower limit stands
                resource.setrlimit(resource.RLIMIT_DATA, (memory, resource.getrlimit(resource.RLIMIT_DATA)[1]))
        try:
            answer = read()
        except MemoryError:
            return
        except Exception as error:
            answer = error
        sys.stdout.flush()
        sys.stdout.buffer.write(b"\n" + _ANSWER)
        pickle.dump(answer, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
