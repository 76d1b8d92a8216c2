"""Give back the memory of browsers that have left."""

import asyncio
import ctypes
import gc
import platform

import pyarrow
from streamlit.runtime import Runtime

SWEEP_SECONDS = 5


async def sweep_for_ever() -> None:
    """Streamlit forgets an expired session only when another browser leaves, and has no public way to be asked."""
    departed = Runtime.instance()._session_mgr._session_storage._cache  # type: ignore[attr-defined]
    waiting = 0
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        if departed.expire() or len(departed) < waiting:
            _release_memory()
        waiting = len(departed)


def _release_memory() -> None:
    for _ in range(2):  # a session lets go of its uploads and downloads only as it is collected
        gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
