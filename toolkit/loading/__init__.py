"""Files in, a basket table out.

A format turns a file into a `FileTable`, a layout turns the sources into a `BasketPlan`, and `writer` writes it.
Where the flags do not say how, `guessing` proposes them.
"""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from toolkit.common.progress import Listener
from toolkit.loading.report import LoadReport
from toolkit.loading.request import DateOrder, DecimalMark, Format, Layout, Request

if TYPE_CHECKING:
    from toolkit.db.connections import Target

__all__ = ["LoadReport", "load"]

File = str | os.PathLike[str]
Columns = str | Iterable[str] | None


def load(
    files: File | Iterable[File] | Any,
    *,
    db: "Target",
    table: str = "baskets",
    layout: Layout | None = None,
    tid: Columns = None,
    item: str | None = None,
    replace: bool = False,
    append: bool = False,
    split: str | None = None,
    ignore: Columns = None,
    numbered: bool = False,
    fill_down: bool | None = None,
    present: str | None = None,
    bins: int | None = None,
    categorical: Columns = None,
    format: Format | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    totals: bool | None = None,
    skip: int | None = None,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    dates: DateOrder | None = None,
    memory_limit: str | None = None,
    progress: Listener | None = None,
) -> LoadReport:
    """Load files, or a frame in any layout, into one table with the columns `tid` and `item`, all or nothing.

    The keywords are the flags of `toolkit load`, which docs/loading.md describes.
    """
    given = dict(locals())

    from toolkit.db.connections import unwrapped
    from toolkit.loading import frames, pipeline

    del given["progress"]
    files = frames.listed_files(files)
    frame = files if frames.is_frame(files) else None
    request = Request.of(given | {"db": unwrapped(db), "files": files if frame is None else "FRAME"})
    return pipeline.run(request, frame, progress)
