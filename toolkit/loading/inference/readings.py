"""The ways in which a column of text can be read as numbers, dates or truth values."""

import re
from typing import NamedTuple

from toolkit.db.quoting import Sql, literal
from toolkit.loading.request import Request

MISSING = ["", "na", "n/a", "#n/a", "nan", "null", "none", "\\n", "?", "-"]
NUMERIC = ("BIGINT", "DOUBLE")

# Leading zeros and more digits than a number holds mark a code, which stays text.
_WHOLE = r"(0|[1-9]\d{0,14})"
_EXPONENT = r"[eE][-+]?0*([12][0-8]\d|1?\d?\d)"  # within the range of a double
_POINTED = rf"[-+]?({_WHOLE}\.\d*|\.\d+|{_WHOLE}(\.\d*)?{_EXPONENT})|-?{_WHOLE}"
_SPACES = " \u00a0\u202f"
_GROUPS = r"[1-9]\d{0,2}([%s]\d{3}){1,4}"
_TIME = r"([ T]\d\d?:\d\d(:\d\d(\.\d+)?)?)"
_YEAR_FIRST = r"\d{4}(-\d\d?-|/\d\d?/)\d\d?"
_YEAR_LAST = r"\d\d?[-/.]\d\d?[-/.]\d{4}"
_NAMED_MONTH = r"\d\d?[- ][A-Za-z]{3}[- ]\d{4}"


class Reading(NamedTuple):
    type: str
    pattern: str  # in the syntax that Python and DuckDB share
    conversion: str = "{}"  # of the text, into something that casts to the type
    choice: tuple[str, str] | None = None  # the option and value that select it among rivals
    plain_length: str | None = None  # at which text fits if DuckDB writes its value just so

    @property
    def regex(self) -> str:
        return rf"\s*({self.pattern}|(?i:{'|'.join(map(re.escape, MISSING))}))\s*"

    def value(self, cell: Sql) -> Sql:
        """The cell's value; NULL where it is missing."""
        # Words such as NaN become NULL first. That also keeps DuckDB 2.0 from pushing the TRY_CAST of a
        # bare column into its CSV reader, where it would raise.
        plain = f"{cell} COLLATE C BETWEEN '+' AND '9~'"
        figures = f"CASE WHEN {plain} THEN {cell} WHEN {_has_digit(cell)} THEN trim({cell}) END"
        text = f"trim({cell})" if self.type == "BOOLEAN" else figures
        return Sql(f"TRY_CAST({self.conversion.format(text)} AS {self.type})")

    def fits(self, cell: Sql) -> Sql:
        """A pattern settles a number, but not whether a date exists."""
        fits = f"regexp_full_match({cell}, {literal(self.regex)})"
        if self.type.startswith(("DATE", "TIME")):
            fits += f" AND CASE WHEN {self.value(cell)} IS NULL THEN NOT {_has_digit(cell)} ELSE true END"
        if self.type == "DOUBLE":  # which holds 17 digits
            digits = f"trim(regexp_replace({cell}, '[eE].*|[^0-9]', '', 'g'), '0')"
            fits += f" AND CASE WHEN strlen({cell}) <= 17 THEN true ELSE strlen({digits}) <= 17 END"
        if self.plain_length:  # spares most cells the pattern, which is slower
            written = f"CAST(TRY_CAST({cell} AS {self.type}) AS VARCHAR) = {cell} COLLATE C"
            fits = f"CASE WHEN strlen({cell}) {self.plain_length} AND {written} THEN true ELSE {fits} END"
        return Sql(fits)


def _has_digit(cell: Sql) -> str:
    return f"regexp_matches({cell}, '[0-9]')"


def _dated(pattern: str, form: str, choice: tuple[str, str] | None = None) -> list[Reading]:
    times = ["", "-%H:%M", "-%H:%M:%S", "-%I:%M-%p", "-%I:%M:%S-%p"]
    conversion = f"try_strptime(translate(trim({{}}), '/. ', '---'), {literal([form + time for time in times])})"
    return [
        Reading("DATE", pattern, conversion, choice),
        Reading("TIMESTAMP", rf"{pattern}({_TIME}( [AP]M)?)?", conversion, choice),
    ]


_READINGS = [
    Reading("BIGINT", r"-?(0|[1-9]\d{0,17})", plain_length="<= 18"),
    Reading("DOUBLE", _POINTED, choice=("decimal", ".")),
    Reading(
        "DOUBLE",
        rf"{_POINTED}|-?{_GROUPS % (',' + _SPACES)}(\.\d+)?",
        f"translate({{}}, ',{_SPACES}', '')",
        ("decimal", "."),
    ),
    Reading(
        "DOUBLE",
        rf"-?({_WHOLE}|{_GROUPS % ('.' + _SPACES)})(,\d+({_EXPONENT})?)?",
        f"translate({{}}, ',.{_SPACES}', '.')",
        ("decimal", ","),
    ),
    Reading("BOOLEAN", "(?i:true|false)"),
    Reading("DATE", _YEAR_FIRST, plain_length="= 10"),
    Reading("TIMESTAMP", rf"{_YEAR_FIRST}{_TIME}?", plain_length="= 19"),
    Reading("TIMESTAMPTZ", rf"{_YEAR_FIRST}{_TIME}(Z|[-+]\d\d(:?\d\d)?)"),
    *_dated(_YEAR_LAST, "%d-%m-%Y", ("dates", "dmy")),
    *_dated(_YEAR_LAST, "%m-%d-%Y", ("dates", "mdy")),
    *_dated(_NAMED_MONTH, "%d-%b-%Y"),
]


def candidates(request: Request, values: set[str]) -> list[Reading]:
    """The readings, best first, that the options allow and some values do not rule out."""
    return [
        reading
        for reading in _READINGS
        if (reading.choice is None or getattr(request, reading.choice[0]) in (None, reading.choice[1]))
        and all(map(re.compile(reading.regex, re.ASCII).fullmatch, values))
    ]


def rivals(best: Reading, others: list[Reading], separator: str | None) -> list[Reading]:
    """The readings that would give the same text another value: 01/02/2024, 1,234.

    1.234 is in doubt only among semicolons, which are the mark of a decimal comma's locale.
    """
    if best.choice is None or (best.pattern == _POINTED and separator != ";"):
        return []
    return [other for other in others if other.type == best.type and other.choice not in (None, best.choice)]


def non_number(values: list[str]) -> str | None:
    """A value that keeps a column from being read as the numbers that it mostly holds."""
    numbers = re.compile("|".join(reading.regex for reading in _READINGS if reading.type in NUMERIC), re.ASCII)
    amounts = re.compile(r"\s*([$€£¥] ?-?[\d.,]+|-?[\d.,]+( ?[$€£¥%]| [A-Za-z]{1,3}))\s*")
    non_numbers = [value for value in values if not numbers.fullmatch(value)]
    mostly = len(non_numbers) * 5 <= len(values) or all(map(amounts.fullmatch, non_numbers))
    return non_numbers[0] if non_numbers and mostly else None
