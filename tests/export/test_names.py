from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcu_core.export.names import file_names, safe_name
from tests.made_results import QUICK


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("15_9-F-1A", "15_9-F-1A"),
        ("W12", "W12"),
        ("Скважина 7", "Скважина 7"),
        ("<b>x</b>", "_b_x__b_"),
        ("C:\\x", "C__x"),
        ("com1.a", "_com1.a"),
        ("-rf", "_rf"),
        ("", "_"),
    ],
)
def test_only_unsafe_characters_change(name, expected):
    assert safe_name(name) == expected


@QUICK
@given(st.lists(st.text("aA_2/.", max_size=4) | st.text() | st.just("é" * 300), max_size=12))
def test_wells_never_share_a_file_or_leave_the_folder(wells):
    names = file_names(wells, ".las")
    assert len({name.casefold() for name in names}) == len(wells)
    assert all(PureWindowsPath(name).name == name and len(name.encode()) < 255 for name in names)
