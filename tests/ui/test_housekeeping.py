"""The sweep leans on Streamlit's internals, so this is the test that an upgrade may break."""

import asyncio
import weakref
from types import SimpleNamespace

from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from pcu_core.ui import housekeeping


class Departed:
    def __init__(self):
        self.session = SimpleNamespace(id="tab", info=self)  # a cycle, as in a real session


def test_a_departed_browser_is_forgotten_though_nobody_else_comes(monkeypatch):
    monkeypatch.setattr(Runtime, "_instance", None)
    monkeypatch.setattr(housekeeping, "SWEEP_SECONDS", 0.02)
    storage = MemorySessionStorage(ttl_seconds=0.05)
    files = MemoryMediaFileStorage("/media"), MemoryUploadedFileManager("/upload")
    Runtime(RuntimeConfig("app.py", *files, session_storage=storage))
    storage.save(departed := Departed())
    held = weakref.ref(departed)
    del departed

    async def sweep_until_forgotten():
        sweeping = asyncio.create_task(housekeeping.sweep_for_ever())
        while held() and not sweeping.done():
            await asyncio.sleep(0.02)

    asyncio.run(asyncio.wait_for(sweep_until_forgotten(), 20))
    assert held() is None
