"""XML files, folders and zips, streamed through expat. Entities are refused, and nothing is unpacked."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import IO, Any, NoReturn
from xml.parsers import expat

from toolkit.common.errors import ToolkitError, UsageError, listing
from toolkit.loading.attempt import Attempt, Column, FileTable, Record, cell, malformed, tidy
from toolkit.loading.files import Input, archive
from toolkit.loading.formats.element_paths import Collector, ElementPath
from toolkit.loading.inference.words import ID_NAME
from toolkit.loading.request import Request

_CHUNK = 1 << 20


def read(attempt: Attempt, file: Input) -> FileTable:
    request = attempt.request
    if request.layout not in ("lines", "baskets"):
        raise UsageError("XML needs no --layout. Give --tid and --item as element paths.")
    keys = [ElementPath.parse(text, "--tid") for text in request.tid]
    item = ElementPath.parse(request.item, "--item") if request.item and keys else None
    collector = Collector(keys, item)
    documents = islice(_documents(attempt, file), None if item else 1)
    rows = (row for label, stream in documents for row in _parse(label, stream, file.encoding, collector))
    table = attempt.spool(file.label, rows)
    if not collector.has_basket:
        raise _unclear_paths(request, file, collector)
    names = [*request.tid, request.item or ""]
    return FileTable(file.label, table, {tidy(name): Column(cell(at)) for at, name in enumerate(names)})


def _documents(attempt: Attempt, file: Input) -> Iterator[tuple[str, IO[bytes]]]:
    def is_wanted(name: str) -> bool:
        path = PurePath(name)
        wanted = path.suffix.lower() == ".xml" and not path.name.startswith("._")  # macOS's side files
        attempt.left_out["files that are not XML"] += not wanted
        return wanted

    if file.path.is_dir():
        for path in sorted(file.path.rglob("*")):
            if path.is_file() and is_wanted(path.name):
                with path.open("rb") as stream:
                    yield str(file.label / path.relative_to(file.path)), stream
    elif file.suffix == ".zip":
        with archive(file) as members:
            for member in members.infolist():
                if not member.is_dir() and is_wanted(member.filename):
                    with members.open(member) as packed:
                        yield f"{file.label}: {member.filename}", packed
    else:
        with file.open("rb") as plain:
            yield file.label, plain


def _parse(label: str, stream: IO[bytes], encoding: str | None, collector: Collector) -> Iterator[Record]:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.specified_attributes = True  # a default in a DTD could be repeated without limit
    parser.StartElementHandler = collector.start
    parser.EndElementHandler = collector.end
    parser.CharacterDataHandler = collector.text
    parser.EntityDeclHandler = parser.SkippedEntityHandler = _refuse_entity
    guards: list[Any] = []
    parser.NotStandaloneHandler = lambda: guards.append(_attribute_guard()) or 1  # type: ignore[func-returns-value]
    source = io.TextIOWrapper(stream, encoding) if encoding else stream
    try:
        while chunk := source.read(_CHUNK):
            parser.Parse(chunk, False)
            for guard in guards[:1]:
                guard.Parse(chunk, False)
            yield from collector.take(parser.CurrentLineNumber)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        problem = f"{expat.ErrorString(error.code)}. Mend the XML or, if it is not UTF-8, give --encoding."
        raise malformed(label, error.lineno, problem) from None
    except (ValueError, LookupError) as error:
        fix = " Give the right --encoding." if "codec" in str(error) or "encoding" in str(error) else ""
        raise malformed(label, parser.CurrentLineNumber, f"{error}.{fix}") from None
    yield from collector.take(parser.CurrentLineNumber)


def _attribute_guard() -> Any:
    """A second parser, for a document with an external DTD: there expat drops an attribute's entities unseen.

    It has no handler for tags, and so is given them as written, a long one in several pieces.
    """
    guard: Any = expat.ParserCreate()
    unfinished = ""

    def check(markup: str) -> None:
        nonlocal unfinished
        markup = unfinished + markup
        if entity := re.search(r"&(?!(?:amp|lt|gt|quot|apos);)([^#;&\s]+);", markup):
            _refuse_entity(entity[1])
        unfinished = "".join(re.findall(r"&[^;&\s]*$", markup))

    guard.DefaultHandler = check
    guard.CharacterDataHandler = guard.CommentHandler = guard.ProcessingInstructionHandler = lambda *text: None
    return guard


def _refuse_entity(name: str, *details: object) -> NoReturn:
    raise ValueError(f"the entity {name!r} is refused, as it could read files or expand. Write its text out")


def _unclear_paths(request: Request, file: Input, collector: Collector) -> ToolkitError:
    seen = list(collector.seen)
    if not seen:
        return ToolkitError(f"{file.label} holds no XML files. For other formats, unpack it and name the files.")
    given = [*request.tid, request.item] if collector.paths else []
    missing = [text for at, text in enumerate(given) if at not in collector.matched]
    problem = (
        f"nothing matches {missing[0]!r}"
        if missing
        else "no element holds both a key and an item; start both paths at the element that is one basket"
        if given
        else "--tid and --item must be element paths"
    )
    key = next((path for path in seen if ID_NAME.fullmatch(path.rpartition("/")[2].lstrip("@"))), seen[0])
    return ToolkitError(
        f"{file.label}: {problem}. Its paths are: {listing(seen, 60)}.\n"
        f"For example: {request.command(tid=(key,), item=seen[-1])}"
    )
