"""Masks passwords, keys and signatures in the text of a query, a filter or a message."""

import re

MASK = "***"

_SECRETS = [
    r"pass(?:word|wd|phrase)|pwd|secret|credentials?|authorization|shared_?access_?signature",
    r"(?:api|access|account|encryption|private)[_ -]?key",
    r"(?:access|auth|session|bearer|refresh|motherduck|api|sas)[_-]?token",
]
_NAME = rf"(?:{'|'.join(_SECRETS)})(?:[_-]?(?:id|key|hash))?"
_SQL_TEXT = r"'(?:[^']|'')*'"

# In each pattern, group 1 stays and the rest is masked. A quote inside an SQL string is doubled.
_PATTERNS = [
    # user:password@host, in a URL or bare; and a token in place of the user
    r"(://[^\s/:@']*:)(?:[^\s']|'')+(?=@)",
    r"(://)[^\s/:@']{20,}(?=@(?![\w.-]+\.core\.windows\.net))",
    r"((?<![^\s'\"=])[\w.-]+:)(?!//)(?:[^\s']|'')+(?=@\w)",
    # a connection string or header: password=..., also quoted or in braces
    rf"({_NAME}\s*=\s*)(?!['>]\s*'?\*\*\*|\s)(?:''(?:[^'\\]|\\''|\\.)*''|\{{[^}}]*\}}|\"[^\"]*\"|(?:[^\s;&']|'')+)",
    r"(\b(?:token|sig)=)[^\s;&']+",
    r"(\b(?:Bearer|Basic) )(?=[\w.~+/=-]*[\d=])[\w.~+/=-]{8,}",
]
# An SQL string that is the value of a named argument, a comparison, a struct field or an option.
_NAMING = rf"{_NAME}['\"]?\s*(?::=|=>|=|:)\s*|\b(?:token|key)\s*(?::=|=>)\s*|(?<=[(,])\s*{_NAME}\s+"
_ASSIGNED = rf"({_NAMING}){_SQL_TEXT}(?=[\s,;)}}]|$)"
_URL_QUERY = r"(\b[a-z][a-z0-9+]*://[^\s'\"?]*\?)([^\s'\"]*=[^\s'\"]*)"


def masked(text: str) -> str:
    """The text with each credential replaced by ***. SQL stays valid.

    >>> masked("FROM postgres_scan('host=db password=abc', 'public', 'lines')")
    "FROM postgres_scan('host=db password=***', 'public', 'lines')"
    """
    text = re.sub(_URL_QUERY, lambda url: url[1] + re.sub(r"=[^&]+", f"={MASK}", url[2]), text, flags=re.I)
    text = re.sub(_ASSIGNED, rf"\1'{MASK}'", text, flags=re.I)
    for pattern in _PATTERNS:
        text = re.sub(pattern, rf"\1{MASK}", text, flags=re.I)
    return text
