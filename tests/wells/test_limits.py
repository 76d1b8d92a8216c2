import os
import struct
import subprocess
import sys
import zipfile
from collections import Counter

import pytest
import xlsxwriter

from benchmarks.fuzz_readers import FIXTURES, mutations, outcome, seeds
from pcu_core import limits
from pcu_core.errors import InputError
from pcu_core.wells.reading import read_wells

CAPPED_READ = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (500_000_000, 500_000_000))
from pcu_core.wells.reading import read_files
print(*read_files([sys.argv[1]]).refusals, sep="\\n")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_input_past_each_limit_is_refused_under_a_memory_cap(tmp_path):
    with (tmp_path / "huge.las").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    (tmp_path / "long.las").write_bytes(b"~C\nDEPT.M :\n~A\n" + b"1\n" * (limits.MAX_ROWS + 1))
    (tmp_path / "long.csv").write_bytes(b"DEPTH,GR\n" + b"1,1\n" * (limits.MAX_ROWS + 9))
    (tmp_path / "quoted.csv").write_bytes(b"DEPTH,GR\n" + b'1,""\n' * (limits.MAX_ROWS + 9))
    rows = limits.MAX_VALUES // limits.MAX_CURVES + 9
    (tmp_path / "full.csv").write_bytes(b"DEPTH" + b",X" * (limits.MAX_CURVES - 1) + b"\n" + b"1,1\n" * rows)
    (tmp_path / "header.las").write_bytes(b"~W\n" + b"X. :\n" * (limits.MAX_HEADER_BYTES // 5 + 1))
    wells = b"".join(b"W%d,1,1\n" % number for number in range(limits.MAX_WELLS_IN_FILE + 1))
    (tmp_path / "wells.csv").write_bytes(b"WELL,DEPTH,GR\n" + wells)
    (tmp_path / "ranges.csv").write_bytes(b"WELL,TOP,BASE\n" + b"A,1,2\n" * (limits.MAX_LABEL_ROWS + 1))
    whole_sheet = struct.pack("<HHIIHHH", 0x200, 14, 0, 65536, 0, 256, 0)  # its DIMENSIONS record
    (tmp_path / "sparse.xls").write_bytes((FIXTURES / "synthetic.xls").read_bytes() + 2 * whole_sheet)
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(limits.MAX_ZIP_MEMBERS + 1):
            archive.writestr(zipfile.ZipInfo(str(number)), "")
    (tmp_path / "wide.las").write_bytes(b"~C\n" + b"DEPT.M :\n" * (limits.MAX_CURVES + 1) + b"~A\n1\n")
    (tmp_path / "wide.csv").write_bytes(b"DEPTH" + b",GR" * limits.MAX_CURVES + b"\n1\n")
    with xlsxwriter.Workbook(tmp_path / "sparse.xlsx") as book:
        book.add_worksheet().write_column("XFD1048575", [1, 2])
    for name, size in (("swollen.zip", limits.MAX_UNPACKED_BYTES), ("swollen.xlsx", limits.MAX_WORKBOOK_BYTES)):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("a.las", "~A")
            archive.filelist[0].file_size = size + 1
    with (tmp_path / "allowed.las").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES)
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    done = subprocess.run(
        [sys.executable, "-c", CAPPED_READ, tmp_path], capture_output=True, text=True, env=environment
    )
    refused = {line.split(":")[0] for line in done.stdout.splitlines() if "past the limit" in line}
    assert refused == {path.name for path in tmp_path.iterdir()} - {"allowed.las"}, done.stderr
    assert "allowed.las: there is too little free memory" in done.stdout


def test_files_within_the_limits_may_not_merge_past_them(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    runs = [(f"{top}.csv", f"WELL,MD (m),GR\nA,{top},50\nA,{top + 1},60\n".encode()) for top in (100, 200)]
    with pytest.raises(InputError, match="A: it has 4 rows, past the limit"):
        read_wells(runs)


def test_mutated_files_are_read_or_refused():
    outcomes = Counter(outcome(name, data) for name, data in mutations(seeds(), 400, seed=0))
    assert min(outcomes["read"], outcomes["refused"]) > 100
