"""The options of one load: checked, and written back as a command for messages."""

import io
import os
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, NoReturn, get_args

from toolkit.common.errors import UsageError, listing
from toolkit.common.options import choice, flag, size_in_bytes, whole_number

Layout = Literal["lines", "baskets", "matrix", "table"]
Format = Literal["csv", "parquet", "json", "xlsx", "arff", "xml"]
DecimalMark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy"]
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|"}

_CHOICES = {"layout": Layout, "format": Format, "decimal": DecimalMark, "dates": DateOrder}
_FOR_LAYOUTS = {
    "item": ("lines", "baskets"),
    "split": ("lines", "baskets"),
    "fill_down": ("lines",),
    "present": ("matrix",),
    "bins": ("table",),
    "categorical": ("table",),
}
_FOR_FORMATS = {
    "separator": ("csv",),
    "header": ("csv", "xlsx"),
    "totals": ("csv", "xlsx"),
    "skip": ("csv", "xlsx"),
    "fill_down": ("csv", "xlsx"),
    "sheet": ("xlsx",),
    "encoding": ("csv", "json", "arff", "xml"),
}


@dataclass(frozen=True)
class Request:
    """The arguments of `load`."""

    files: tuple[str, ...]
    db: Any
    table: str = "baskets"
    layout: str | None = None
    tid: tuple[str, ...] = ()
    item: str | None = None
    replace: bool = False
    append: bool = False
    split: str | None = None
    ignore: tuple[str, ...] = ()
    numbered: bool = False
    fill_down: bool | None = None
    present: str | None = None
    bins: int | None = None
    categorical: tuple[str, ...] = ()
    format: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None
    totals: bool | None = None
    skip: int | None = None
    sheet: str | None = None
    decimal: str | None = None
    dates: str | None = None
    memory_limit: str | None = None

    @classmethod
    def of(cls, given: dict[str, Any]) -> "Request":
        several = {key: _texts(given[key]) for key in ("files", "tid", "ignore", "categorical")}
        separator = {**SEPARATORS, "\\t": "\t"}.get(given["separator"], given["separator"])
        request = cls(**{**given, **several, "separator": separator})
        request._check()
        return request

    def _check(self) -> None:
        if not self.files or self.db is None:
            _refuse("Give the files to load, and the database to load them into.")
        if not self.table.strip():
            _refuse("--table needs a name.")
        if self.replace and self.append:
            _refuse("Give --replace or --append, not both.")
        if self.numbered and self.tid:
            _refuse("Give --numbered or --tid, not both.")
        for option, choices in _CHOICES.items():
            if (value := getattr(self, option)) is not None:
                choice(option, value, get_args(choices))
        self._check_fit(
            _FOR_LAYOUTS, "layout", {self.layout or "lines"} | ({"table", "matrix"} if self.is_bare else set())
        )
        for option, count in (("bins", self.bins), ("skip", self.skip)):
            if count is not None:
                whole_number(option, count, 0, 1_000_000)
        if self.memory_limit is not None:
            size_in_bytes(self.memory_limit)
        if self.split == "":
            _refuse("--split needs the text that stands between items, such as ','.")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n\0'):
            _refuse(f"--separator must be one character, or one of {listing(SEPARATORS)}.")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding or "utf-8")
        except LookupError:
            _refuse(f"There is no encoding {self.encoding!r}. Give --encoding one such as cp1252 or utf-16.")

    @property
    def is_bare(self) -> bool:
        """Nothing is said about the layout, so a format that implies one may choose it."""
        return self.layout in (None, "lines") and self.item is None and self.split is None

    @property
    def leaves_layout_open(self) -> bool:
        """No flag names a layout, or belongs to one."""
        return self.layout is None and all(getattr(self, option) in (None, ()) for option in _FOR_LAYOUTS)

    def for_formats(self, formats: set[str]) -> "Request":
        """The request as it holds for these formats."""
        implied = "table" if formats == {"arff"} else None
        implied = "matrix" if self.present is not None else implied
        request = replace(self, layout=(self.is_bare and implied) or self.layout or "lines")
        request._check_fit(_FOR_FORMATS, "format", formats)
        request._check_fit(_FOR_LAYOUTS, "layout", {str(request.layout)})
        return request

    def _check_fit(self, applies: dict[str, Any], what: str, chosen: set[str]) -> None:
        for option, kinds in applies.items():
            if getattr(self, option) not in (None, ()) and chosen.isdisjoint(kinds):
                _refuse(f"{flag(option)} applies only to the {what} {' or '.join(kinds)}.")

    def command(self, **changes: Any) -> str:
        """This load as a shell command, with some options changed."""
        files = [f"./{file}" if file.startswith("-") and file != "-" else file for file in self.files]
        db = os.fspath(self.db) if isinstance(self.db, str | os.PathLike) else "DB"
        words = shlex.join(["toolkit", "load", *(files if len(files) <= 5 else ["FILE..."]), "--db", db])
        return f"{words} {replace(self, **changes).flags()}".rstrip()

    def flags(self) -> str:
        """The options that are not at their defaults."""
        words = []
        for option in fields(self)[2:]:
            value, word = getattr(self, option.name), flag(option.name)
            if value == option.default or (option.name, value) == ("layout", "lines"):
                continue
            if isinstance(value, bool):
                words.append(word if value else flag(f"no_{option.name}"))
            elif option.name == "separator":
                words += [word, separator_name(value)]
            else:
                for one in value if isinstance(value, tuple) else [value]:
                    words += [word, str(one)]
        return shlex.join(words)


def separator_name(separator: str) -> str:
    return next((word for word, character in SEPARATORS.items() if character == separator), separator)


def _texts(given: object) -> tuple[str, ...]:
    if given is None:
        return ()
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return tuple(os.fspath(one) if isinstance(one, os.PathLike) else str(one) for one in several)


def _refuse(message: str) -> NoReturn:
    raise UsageError(message)
