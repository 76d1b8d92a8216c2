from pathlib import Path

import pytest

from pcu_core.startup import use_one_thread

# The tests already run on every core, so library threads would only wait for each other.
use_one_thread()

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the public wells in ../shared")
    return folder
