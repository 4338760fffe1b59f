"""What a load tells its caller."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LoadReport:
    """What was understood and what was left out. After an append, the figures are those of the new rows."""

    table: str
    files: list[str]
    format: str
    layout: str
    separator: str | None
    rows: int
    baskets: int
    items: int
    columns: dict[str, str]  # name -> type
    sample: list[str]  # items of the first basket that has any
    left_out: dict[str, int]  # what -> how many
    similar_labels: list[list[str]]  # groups that differ only in case, spacing or style of punctuation
    notes: list[str]
    guessed: str | None = None  # the flags that repeat a reading which was guessed
