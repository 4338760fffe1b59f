"""Seeded fuzzing of the parsers that are ours: a round trip, or else a plain refusal."""

import csv
import io
import random
import unicodedata
from xml.sax.saxutils import escape, quoteattr

import pytest
from load_support import loader  # noqa: F401 (the fixture `load`)

from toolkit import ToolkitError
from toolkit.loading.formats.element_paths import ElementPath

pytestmark = pytest.mark.slow

PIECES = [*"ab17 ,;|\t\"'\\#%@{}?=<&é", "e\u0301", "\u00a0", "诡"]
NOISE = [*PIECES, "\n", "\n", "\r", "\0", "\x01", "\ufeff", "²", "@ITEM=", "@data", "Item 1", "Total", "sep="]


def label(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(1, 5)))


def cleaned(labels):
    tidy = (unicodedata.normalize("NFC", text).replace("\u00a0", " ").strip() for text in labels)
    return sorted(filter(None, tidy))


def mutated(rng, text):
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(["", *NOISE]) + text[at + rng.randint(0, 3) :]
    return text


def loads_or_refuses(load, content, name, **options):
    """A refusal is one of ours, and names the file."""
    try:
        load(content, name, **options)
    except ToolkitError as error:
        assert name in str(error) and not error.__cause__, repr(content)


@pytest.mark.parametrize("seed", range(4))
def test_basket_lines_round_trip(load, seed):
    rng = random.Random(seed)
    for separator in ",;\t ":
        baskets = [[label(rng) for _ in range(rng.randint(1, 6))] for _ in range(60)]
        if seed % 2 or separator == " ":  # no quotes, so DuckDB's reader takes it
            marks = str.maketrans("", "", '"@' + separator + "\t" * (separator == " "))
            baskets = [[text.translate(marks) or "x" for text in basket] for basket in baskets]
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"])).writerows(baskets)
        found = load(text.getvalue(), layout="baskets", separator=separator, header=False, skip=0, numbered=True)
        assert list(found.values()) == list(filter(None, map(cleaned, baskets)))


def test_damaged_basket_lines(load):
    rng = random.Random(1)
    samples = ["Item 1,Item 2\na,b\nc,\n", "@ITEM=1=a\n1 2\n2 3\n", 'T1;"a";b\nT2;c\nT3;d\n', ""]
    for _ in range(80):
        loads_or_refuses(load, mutated(rng, rng.choice(samples)), "d.txt", layout="baskets")


def test_arff_round_trip(load):
    rng = random.Random(2)

    def quoted(text):
        mark = rng.choice("'\"")
        return mark + text.replace("\\", "\\\\").replace(mark, "\\" + mark).replace("\t", "\\t") + mark

    rows = [[label(rng), label(rng)] for _ in range(300)]
    lines = [rng.choice(["{}, {} % note", "{},{}", "{{0 {}, 1 {}}}"]).format(*map(quoted, row)) for row in rows]
    labels = ",".join(quoted(row[1]) for row in rows)
    found = load("\n".join(["@attribute a string", f"@attribute b {{{labels}}}", "@data", *lines]), "d.arff")
    expected = [
        [f"{name}={text}" for name, cell in zip("ab", row, strict=True) for text in cleaned([cell])] for row in rows
    ]
    assert list(found.values()) == expected


def test_damaged_arff(load):
    rng = random.Random(3)
    sample = "@relation r\n@attribute 'a b' {x,y}\n@attribute n real\n@data\nx,1\n'y',?\n{0 y, 1 2}\n"
    for _ in range(200):
        loads_or_refuses(load, mutated(rng, sample), "d.arff")


def test_element_paths_round_trip(load):
    rng = random.Random(4)
    for _ in range(12):
        steps = rng.choices(["a", "b", "n:c"], k=rng.randint(0, 3))
        opening, closing = "".join(f"<{s}>" for s in steps), "".join(f"</{s}>" for s in reversed(steps))
        form, last = rng.choice([("<i>{}</i>", "i"), ("<i v={}/>", "i/@v")])
        write = escape if last == "i" else quoteattr
        baskets = {str(n): [label(rng) for _ in range(rng.randint(0, 4))] for n in range(20)}
        orders = (
            f"<o>{opening}{''.join(form.format(write(text)) for text in items)}{closing}<k>{key}</k></o>"
            for key, items in baskets.items()
        )
        start = rng.choice(["o/", "//o/", "/r/o/", "R/O/", ""])
        paths = {"tid": start + "k", "item": start + "/".join([*steps, last])}
        assert load(f"<r>{''.join(orders)}</r>", "d.xml", **paths) == {k: cleaned(v) for k, v in baskets.items()}


def test_damaged_element_paths_and_xml(load):
    rng = random.Random(5)
    for _ in range(3000):
        try:
            path = ElementPath.parse(mutated(rng, "//n:a/b/@c"), "--tid")
        except ToolkitError:
            continue
        assert all(path.steps) and not any("@" in step for step in path.steps[:-1])
    sample = '<?xml version="1.0" encoding="utf-8"?><r><o k="1"><i>a</i><i>b</i></o></r>'
    for _ in range(150):
        loads_or_refuses(load, mutated(rng, sample), "d.xml", tid="o/@k", item="o/i")
