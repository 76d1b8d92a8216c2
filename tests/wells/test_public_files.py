import numpy as np
import pytest

from pcu_core.errors import InputError
from pcu_core.wells.reading import read_files, read_wells
from pcu_core.wells.tables import zones_in


def test_volve_as_delivered_merges_to_the_reference_pay(shared):
    reading = read_files([shared / "data/volve/as-delivered"])
    wells = {well.name: well for well in reading.wells()}
    assert not reading.refusals
    assert sorted(len(well.sources) for well in wells.values()) == [1, 1, 2, 2, 2, 2, 2]
    for name in ("F-12", "F-4"):
        well, (reference,) = wells[f"15/9-{name}"], read_wells(shared / f"data/volve/merged/15_9-{name}.las")
        pay = (well.values("SAND_FLAG") >= 1) & (well.values("SW") <= 0.5)
        assert pay.sum() == pytest.approx(np.nansum(reference.values("PAY")), rel=0.01)
        assert "Hugin Fm. VOLVE" in {zone.name for zone in zones_in(well, reading.tops)}


def test_a_dlis_file_that_is_cut_short_is_refused(shared):
    data = (shared / "data/volve/as-delivered/15_9-F-15 C/WLC_PETRO_COMPUTED_INPUT_1.DLIS").read_bytes()
    with pytest.raises(InputError, match=r"half\.dlis: it is damaged"):
        read_wells(("half.dlis", data[: len(data) // 2]))


def test_every_specification_example_with_logs_by_depth_is_read(shared):
    reading = read_files([shared / "data/las-public"])
    refused = {refusal.file.split("/")[-1] for refusal in reading.refusals if refusal.file.startswith("standards")}
    assert refused == {"sample_2.0_based.las", "sample_3.0.las"}  # one is indexed by time; one has no data
    assert len(reading.parts) + len(reading.refusals) == len(list((shared / "data/las-public").rglob("*.[lL][aA][sS]")))
