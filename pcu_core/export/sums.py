"""The sums that are delivered."""

from pcu_core.study.result import Row, WellResult
from pcu_core.study.sums import WHOLE_WELL, sum_rows


def delivered_sums(result: WellResult) -> list[Row]:
    """Without the zones that end above the logs. An unlogged zone further down stays, as unknown rock."""
    rows = sum_rows(result)
    logs_start = float(rows[0]["TOP"])
    return [row for row in rows if row["ZONE"] == WHOLE_WELL or float(row["BASE"]) > logs_start]
