"""Dates and durations in SPSS, Stata and SAS, which are numbers with a display format."""

import re

import numpy as np
import pyarrow as pa

from fsworkflow.data.types.columns import is_number
from fsworkflow.data.types.quantities.dates import stored_times
from fsworkflow.data.types.spellings import floats
from fsworkflow.support.arrays import Vector

_DAY = 86_400  # In seconds.
_EPOCHS = {"SPSS": -141_428, "Stata": -3_653, "SAS": -3_653}  # 14 October 1582; 1 January 1960.
_YEARS = -719_162, 2_932_896  # The days of the years 1 to 9999, which Python can show.
# A format's name, what it shows, and its unit: so many seconds, or a part of a year.
_FORMATS: dict[str, tuple[tuple[str, str, float], ...]] = {
    "SPSS": (
        (r"DATETIME|YMDHMS", "moment", 1),
        (r"[AEJS]?DATE|MOYR|QYR|WKYR", "day", 1),
        (r"[DM]?TIME", "duration", 1),
    ),
    "Stata": (
        (r"%-?t[cC][HhMmSsAaPp:._!]+", "duration", 1e-3),
        (r"%-?t[cC].*", "moment", 1e-3),
        (r"%-?t?d.*", "day", _DAY),
        (r"%-?tw.*", "period", 52),
        (r"%-?tm.*", "period", 12),
        (r"%-?tq.*", "period", 4),
        (r"%-?th.*", "period", 2),
    ),
    "SAS": (
        (
            r"DATETIME|M?DATEAMPM|MDYAMPM|NLDATM\w*|(?:[BE]|IS)8601(?:D[TXZN]|LX)|DT[A-Z]+",
            "moment",
            1,
        ),
        (r"TIME(?:AMPM)?|TOD|HHMM|HOUR|MMSS|(?:[BE]|IS)8601(?:T[MXZ]|LZ)", "duration", 1),
        (
            r"(?:NL)?DATE\w*|(?:DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|MONYY|YYMON|JULIAN"
            r"|(?:WEEK|WORD)DAT[EX]|(?:[BE]|IS)8601DA|DAY|DOWNAME|MONNAME|MONTH|QTRR?|WEEKDAY|YEAR",
            "day",
            _DAY,
        ),
    ),
}


def as_times(column: pa.Array, program: str, display: str) -> pa.Array | None:
    """Return numbers as the dates or durations that their format shows; None for other formats."""
    for name, shown, unit in _FORMATS[program] if is_number(column.type) else ():
        if not re.fullmatch(rf"(?:{name})\d*\.?\d*", display):
            continue
        numbers = floats(column)
        seconds = _period_starts(numbers, unit) * _DAY if shown == "period" else numbers * unit
        if shown in ("day", "moment"):
            seconds = seconds + _EPOCHS[program] * _DAY
        seconds[(seconds < _YEARS[0] * _DAY) | (seconds > _YEARS[1] * _DAY)] = np.nan
        if shown in ("day", "period"):
            days = pa.array(np.floor(seconds / _DAY), from_pandas=True)
            return days.cast(pa.int32()).cast(pa.date32())
        ticks = pa.array(np.round(seconds * 1e3), from_pandas=True).cast(pa.int64())
        return ticks.cast(pa.duration("ms") if shown == "duration" else pa.timestamp("ms"))
    return None


def spss_seconds(column: pa.Array | pa.ChunkedArray) -> tuple[Vector, str]:
    """Return dates or durations as SPSS stores them, and the format that shows them."""
    parsed = stored_times(column)
    if parsed.reading.type == "time":
        return np.round(parsed.values * 3_600, 3), "TIME11"
    display = "DATETIME20" if (parsed.values % 1 > 0).any() else "SDATE10"
    return np.round((parsed.values - _EPOCHS["SPSS"]) * _DAY, 3), display


def _period_starts(numbers: Vector, in_a_year: float) -> Vector:
    """Return the first day of Stata's weeks, months, quarters or half-years since 1960."""
    years, parts = np.divmod(np.nan_to_num(numbers).clip(-1e6, 1e6), in_a_year)
    months, days = (0, 7 * parts) if in_a_year == 52 else (parts * 12 // in_a_year, 0)
    starts = ((years - 10) * 12 + months).astype(np.int64).astype("M8[M]").astype("M8[D]")
    return starts.astype(np.int64) + days + 0 * numbers
