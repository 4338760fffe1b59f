"""Messages are written with the flags of the command line. In Python they name the keywords instead."""

import re
import shlex

_SWITCHES = "replace append numbered header totals fill-down no-verify show-sql "
_SWITCHES += "best varied across within measures negative avoided"
_NUMBERS = ("skip", "bins", "min_count", "top", "partners", "max_size", "chunks", "buckets", "limit")
_CHOICES = "closed|maximal|auto|apriori|pcy|fpgrowth|pairs|son|toivonen|lines|baskets|matrix|table|cp1252|utf-16"
_COMMAND = r"toolkit (?P<command>load|mine) (?P<words>(?:\S.* )?--db .*)"
_QUOTED = r"""(?<!\w)'[^'\n]*'(?!\w)|"[^"\n]*\""""
_VALUE = rf"\d+(?![\d,]\d|\w)|(?:{_CHOICES})(?![\w|])"
_FLAG = rf"(?<![^\s(])--(?P<flag>[a-z]+(?:-[a-z]+)*)(?![\w-])(?: (?P<value>{_VALUE}))?"


def with_keywords(message: str) -> str:
    """The message as a caller in Python would act on it. Text in quotes is the user's, and stays.

    >>> with_keywords("--min-count 7 fits. Or give --keep closed, --no-header or another --table than '--x'.")
    "min_count=7 fits. Or give keep='closed', header=False or another table= than '--x'."
    >>> with_keywords("Perhaps: toolkit load a.csv --db DB --tid x --tid y --replace")
    "Perhaps: toolkit.load('a.csv', db=DB, tid=['x', 'y'], replace=True)"
    """
    return re.sub(f"{_COMMAND}|{_QUOTED}|{_FLAG}", _translated, message)


def _translated(match: re.Match[str]) -> str:
    if match["command"]:
        try:
            return _call(match["command"], shlex.split(match["words"]))
        except ValueError:
            return match[0]
    if not (flag := match["flag"]):
        return match[0]
    if switch := _switch(flag):
        return " ".join(filter(None, [switch, match["value"]]))
    value = match["value"] or ""
    return f"{flag.replace('-', '_')}={value if value.isdecimal() or not value else repr(value)}"


def _switch(flag: str) -> str | None:
    if flag in _SWITCHES.split():
        return f"{flag.replace('-', '_')}=True"
    return f"{flag[3:].replace('-', '_')}=False" if flag.startswith("no-") else None


def _call(command: str, words: list[str]) -> str:
    files, rest = words[: words.index("--db")], iter(words[words.index("--db") :])
    given: dict[str, list[str]] = {}
    switches = []
    for word in rest:
        if switch := _switch(word[2:]):
            switches.append(switch)
        else:
            given.setdefault(word[2:].replace("-", "_"), []).append(next(rest, ""))
    arguments = ["FRAME" if files == ["FRAME"] else repr(files[0] if len(files) == 1 else files)] if files else []
    for keyword, (value, *more) in given.items():
        is_bare = keyword in _NUMBERS or (keyword, value) == ("db", "DB")
        arguments.append(f"{keyword}={value if is_bare else repr([value, *more] if more else value)}")
    return f"toolkit.{command}({', '.join([*arguments, *switches])})"
