"""A bare load judges a file by its values: it gives the right baskets or a refusal, and never another table."""

import csv
import io
import json
import random
import re
import shlex
import sqlite3
from collections import Counter

import duckdb
import pytest
import xlwt
from load_support import loader  # noqa: F401 (the fixture `load`)
from support import DATA, cli, refused

import toolkit

LAYOUTS = ["lines", "first line", "list", "braces", "joined", "baskets", "keyed baskets", "matrix", "counts", "table"]


def word(rng, length=6):
    return "".join(rng.choice(letters) for _ in range(length // 2) for letters in ("bdfgklmnprstvz", "aeiou"))


def known_baskets(rng):
    """Popular and rare items, which are words, codes or numbers."""
    spell = rng.choice(
        [lambda n: word(rng), lambda n: f"{word(rng)} {word(rng, 4)}", "P{:03}".format, lambda n: str(7000 + 13 * n)]
    )
    items = [spell(n) for n in range(rng.randint(8, 60))]
    weights = [1 / (rank + 3) for rank in range(len(items))]
    return [list(dict.fromkeys(rng.choices(items, weights, k=rng.randint(1, 7)))) for _ in range(rng.randint(25, 300))]


def decoys(rng, baskets):
    """Columns that are neither key nor item, as functions of a basket's number, a line's number and its item."""
    prices = {item: f"{rng.uniform(0.5, 30):.2f}" for basket in baskets for item in basket}
    staff = [word(rng).title() for _ in range(4)]
    clerks = [rng.choice(staff) for _ in baskets]
    of_basket = [
        lambda n, *_: f"2026-{1 + n // 100:02}-{1 + n // 4 % 25:02}",
        lambda n, *_: clerks[n],
        lambda n, *_: "",
        lambda n, *_: f"{(n * 37 % 900) / 10 + 0.05:.2f}",
    ]
    of_line = [
        lambda n, line, item: prices[item],
        lambda n, line, item: str(line + 1),
        lambda n, line, item: str(rng.choice([1, 1, 1, 2, 3, 6])),
    ]
    return rng.sample(of_basket, rng.randint(0, 3)), rng.sample(of_line, rng.randint(0, 3))


def written(layout, seed):
    """A file's text, and the baskets in it."""
    rng = random.Random(f"{layout} {seed}")
    baskets = known_baskets(rng)
    key, (of_basket, of_line) = (
        rng.choice([lambda n: str(n + 1), "T{:04}".format, lambda n: str(536365 + 3 * n)]),
        decoys(rng, baskets),
    )
    items, names = sorted({item for basket in baskets for item in basket}), None
    if layout in ("lines", "first line"):
        rows = [
            [key(n) * (layout == "lines" or not line), item, *(decoy(n, line, item) for decoy in of_basket + of_line)]
            for n, basket in enumerate(baskets)
            for line, item in enumerate(basket)
        ]
    elif layout in ("list", "braces", "joined"):
        cell = {"list": rng.choice([repr, json.dumps]), "braces": lambda one: "{" + ",".join(one) + "}"}.get(
            layout, rng.choice(";|,").join
        )
        rows = [[key(n), cell(basket), *(decoy(n) for decoy in of_basket)] for n, basket in enumerate(baskets)]
    elif layout in ("matrix", "counts"):
        yes, no = rng.choice([("1", "0"), ("True", "False"), ("x", ""), ("yes", "no")])
        mark = (
            (lambda held: yes if held else no) if layout == "matrix" else (lambda held: str(held * rng.randint(1, 4)))
        )
        rows = [
            [key(n), *(decoy(n) for decoy in of_basket), *(mark(item in basket) for item in items)]
            for n, basket in enumerate(baskets)
        ]
        names = [word(rng, 8) for _ in range(1 + len(of_basket))] + items
    elif layout == "table":
        values = {word(rng, 8): [word(rng) for _ in range(rng.randint(2, 4))] for _ in range(rng.randint(3, 7))}
        rows, names = [[rng.choice(choices) for choices in values.values()] for _ in baskets], list(values)
        baskets = [[f"{name}={cell}" for name, cell in zip(names, row, strict=True)] for row in rows]
    else:
        rows = [[key(n)] * (layout == "keyed baskets") + basket for n, basket in enumerate(baskets)]
    if "baskets" not in layout:
        order = rng.sample(range(len(rows[0])), len(rows[0]))
        rows = [[row[at] for at in order] for row in (names or [word(rng, 8) for _ in order], *rows)]
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",,;\t")).writerows(rows)
    return text.getvalue(), baskets


def contents(baskets):
    return Counter(frozenset(basket) for basket in baskets)


@pytest.mark.many_cases
@pytest.mark.parametrize("layout", LAYOUTS)
def test_known_baskets_come_back_or_are_refused(load, layout):
    at_once = 0
    for seed in range(20):
        text, baskets = written(layout, seed)
        try:
            found = load(text)
        except toolkit.ToolkitError:
            continue
        assert contents(found.values()) == contents(baskets), (seed, load.report.guessed)
        at_once += 1
    assert at_once >= 18


def followed(path, db, *flags):
    """The report of a bare load, or else of the first command that it advises; and whether it needed that."""
    done = cli("load", path, "--db", db, "--json", *flags)
    if done.returncode:
        advised = re.search(r"Perhaps: toolkit (.*)", done.stderr)
        assert advised, done.stderr
        return json.loads(cli(*shlex.split(advised[1]), "--json").stdout), True
    return json.loads(done.stdout), False


@pytest.mark.slow
@pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are absent")
@pytest.mark.parametrize(
    ("file", "baskets", "items"),
    [
        ("files/groceries.csv", 9_835, 169),
        ("files/groceries_padded.csv", 9_835, 169),
        ("files/groceries_onehot.csv", 9_835, 169),
        ("files/Groceries_dataset.csv", 14_963, 167),
        ("files/online_retail.csv.gz", 25_900, 4_070),
        ("files/supermarket.arff", 4_627, 124),
        ("files/titanic.csv", 2_201, 10),
        ("bench/retail.dat", 88_162, 16_470),
        ("bench/chess.dat", 3_196, 75),
        ("movielens/ratings.csv", 610, 9_724),
        ("movielens/movies.csv", 9_742, 20),
    ],
)
def test_public_files(tmp_path, file, baskets, items):
    report, _ = followed(DATA / file, tmp_path / "shop.duckdb")
    assert (report["baskets"], report["items"]) == (baskets, items)


CARTS = [["jam", "tea"], ["rye", "jam", "egg"], ["tea"], ["egg", "jam", "tea"], ["rye", "tea"], ["jam", "rye"]] * 2
ITEMS = ["egg", "jam", "rye", "tea"]
CODES = {item: 41 + at for at, item in enumerate(ITEMS)}


def rows(pattern, header=None, mark=" ", spell=str):
    """A line for each cart, from a pattern of its number `n`, its `size` and its `items`."""
    lines = [pattern.format(n=n + 1, size=len(cart), items=mark.join(map(spell, cart))) for n, cart in enumerate(CARTS)]
    return "\n".join([*filter(None, [header]), *lines]) + "\n"


def lines(pattern, header=None):
    every = (pattern.format(n=n + 1, item=item, code=CODES[item]) for n, cart in enumerate(CARTS) for item in cart)
    return "\n".join([*filter(None, [header]), *every]) + "\n"


def marks(yes, no, mark=","):
    return "".join(mark.join(yes if item in cart else no for item in ITEMS) + "\n" for cart in CARTS)


ORDERS = [{"no": n, "lines": [{"sku": item, "qty": 1} for item in cart]} for n, cart in enumerate(CARTS)]
ATTRIBUTES = "".join(f"@attribute '{item}', {{0,1}}\n" for item in ITEMS)


@pytest.mark.many_cases
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.csv", lines("{n},{item},{code}.5", "a,b,Product price")),
        ("d.csv", lines("{n},2026-01-{n:02},{item}", "a,b,c")),
        ("d.csv", rows('"{n}","{{{items}}}"', '"","b"', ",")),
        ("d.csv", rows("{n},{items}", "tid,item", ";")),
        ("d.csv", rows("{n},{items}", ",goods", ",")),
        ("d.csv", rows("cart {n}x,{items}", mark=",")),
        ("d.txt", rows("7 10{size} {size} {items}")),
        ("d.txt", rows("{items} -1 -2", mark=" -1 ", spell=lambda item: str(CODES[item]))),
        ("d.txt", rows("{items}:9:4 5", spell=lambda item: str(CODES[item]))),
        ("d.csv", rows("{n},{items}", "a,b", spell=lambda item: str(CODES[item]))),
        ("d.data", lines("   {n}   {n}   {code}")),
        ("d.basket", rows("{items}=2, ham=0", mark=", ")),
        ("d.csv", ",".join(ITEMS) + "\n" + marks("sold", "")),
        ("d.tab", "\t".join(ITEMS) + "\nd\td\td\td\n\t\t\t\n" + marks("1", "", "\t")),
        ("d.arff", f"@relation r\n{ATTRIBUTES}@data\n" + marks("1", "0")),
        ("d.json", json.dumps(ORDERS)),
        ("d.json", json.dumps({"page": 1, "data": {"orders": ORDERS}}, indent=2)),
        ("d.json", json.dumps({f"T{n}": cart for n, cart in enumerate(CARTS)})),
        ("d.json", json.dumps([{"title": f"kit {n}", "parts": cart} for n, cart in enumerate(CARTS)])),
        ("d.xls", lines("{n}\t{item}", "a\tb")),
    ],
    ids=lambda value: value[:12],
)
def test_files_as_people_publish_them(load, name, content):
    names = {str(code): item for item, code in CODES.items()}
    found = load(content, name)
    assert contents([names.get(item, item) for item in cart] for cart in found.values()) == contents(CARTS)
    again = cli(
        "load", load.folder / name, "--db", load.folder / "d.duckdb", *shlex.split(load.report.guessed), "--json"
    )
    assert json.loads(again.stdout)["guessed"] is None
    assert json.loads(again.stdout)["rows"] == load.report.rows


def test_a_code_is_mined_and_its_description_named(load):
    assert load(lines("{n},{item},S-{code}", "a,b,c"))["1"] == ["S-42", "S-44"]
    assert "--label 'b'" in load.report.notes[0]


def test_readings_that_compete_are_all_shown_and_all_work(load):
    visits = [(f"c{n % 3}", f"2026-01-{n + 1:02}", item) for n, cart in enumerate(CARTS) for item in cart]
    path = load.write("a,b,c\n" + "".join(",".join(row) + "\n" for row in random.Random(0).sample(visits, len(visits))))
    refusal = cli("load", path, "--db", load.folder / "d.duckdb", "--replace").stderr
    commands = re.findall(r"(?:Perhaps|Or): toolkit (.*)\n    A basket: {", refusal)
    reports = [json.loads(cli(*shlex.split(command), "--json").stdout) for command in commands]
    assert reports[0]["baskets"] == len(CARTS)


def test_a_matrix_of_any_two_words(load):
    content = ",".join(ITEMS) + "\n" + marks("igen", "nem")
    assert {"--present igen", "--present nem"} == set(re.findall(r"--present \w+", load.refusal(content)))
    assert contents(load(content, present="IGEN").values()) == contents(CARTS)


def test_a_key_on_the_first_line_only(load):
    content = "tid,item\n1,a\n,b\n2,a\n,c\n,d\nTotal,\n"
    assert load(content) == {"1": ["a", "b"], "2": ["a", "c", "d"]}
    assert load(content, fill_down=False) == {"1": ["a"], "2": ["a"]}


def test_list_cells_keep_their_commas_and_quotes(load):
    carts = [["a, b", "it's"], ['6" nail', "é"], []]
    for spelling in (repr, json.dumps):
        text = io.StringIO()
        csv.writer(text).writerows([("tid", "item"), *enumerate(map(spelling, carts))])
        assert load(text.getvalue()) == {str(n): cart for n, cart in enumerate(carts)}
    assert load("tid,item\n1,[gift]\n1,[bag]\n") == {"1": ["[bag]", "[gift]"]}


def test_paths_into_json(load):
    content = json.dumps({"orders": ORDERS[:2]})
    for paths in ({"tid": "no", "item": "lines/sku"}, {"tid": "orders/no", "item": "/Orders/Lines/SKU"}):
        assert load(content, "d.json", **paths) == {"0": ["jam", "tea"], "1": ["egg", "jam", "rye"]}


@pytest.mark.parametrize(
    ("content", "sign"),
    [
        ("".join(f"{n},a\n" for n in range(9)), "nearly every basket has one item"),
        ("".join(f"{n // 3},a{n}\n" for n in range(30)), "nearly every item is in only one basket"),
        ("".join(f"1,a{n % 3}\n" for n in range(9)), "all the rows are one basket"),
        ("".join(f"{n // 2},{n % 2}\n" for n in range(9)), "marks such as 0 and 1"),
        ("1,['a'\n1,'b']\n", "brackets of lists"),
    ],
    ids=range(5),
)
def test_explicit_flags_load_and_say_what_looks_wrong(load, content, sign):
    load("k,v\n" + content, tid="k", item="v")
    assert sign in load.report.notes[-1]


def test_a_guess_that_the_whole_file_belies_is_not_committed(load):
    content = lines("{n},{item}", "a,b")
    load(content)
    start = "".join(f"k{n // 2},{ITEMS[n % 3]}\n" for n in range(50_000))
    assert "nearly every basket" in load.refusal("a,b\n" + start + "".join(f"{n},jam\n" for n in range(600_000)))
    assert len(load.baskets()) == len(CARTS)


def test_returns_are_pointed_out(load):
    load("tid,item,qty\n1,a,2\n1,b,1\n2,b,-1\n")
    assert load.report.notes == [
        "Column 'qty' is negative in 1 of the rows. If those are returns, mine with --where 'qty > 0'."
    ]


def test_a_workbook_of_excel_97_with_notes_beside_the_table(load):
    book = xlwt.Workbook()
    sheet = book.add_sheet("sales")
    for row, cells in enumerate([["tid", "item"], [1, "a", "", "ask Ops"], [1, 7]]):
        for column, value in enumerate(cells):
            sheet.write(row, column, value)
    book.save(load.folder / "d.xls")
    assert load.files(load.folder / "d.xls") == {"1": ["7", "a"]}
    assert load.report.left_out == {"cells to the right of the header": 1}


def test_databases_are_named_for_what_they_are(load):
    sqlite3.connect(load.folder / "a.db").execute("CREATE TABLE t (x)").connection.close()
    duckdb.connect(load.folder / "b.db").close()
    for name, kind in (("a.db", "SQLite"), ("b.db", "DuckDB")):
        with refused(toolkit.ToolkitError, match=f"is a {kind} database"):
            load.files(load.folder / name)


@pytest.mark.parametrize("order", ["by item", "shuffled"])
def test_lines_in_another_order_are_not_read_the_wrong_way_round(load, order):
    for seed in range(8):
        rng = random.Random(seed)
        baskets = known_baskets(rng)
        pairs = [(f"T{n:04}", item) for n, basket in enumerate(baskets) for item in basket]
        pairs = sorted(pairs, key=lambda pair: pair[1]) if order == "by item" else rng.sample(pairs, len(pairs))
        try:
            found = load("a,b\n" + "".join(f"{key},{item}\n" for key, item in pairs))
        except toolkit.ToolkitError as refusal:
            assert "--tid a --item b" in refusal.with_flags
        else:
            assert contents(found.values()) == contents(baskets)


def test_titles_above_named_baskets_are_no_baskets(load):
    content = "Sales of May\nRegion:,North\n" + rows("cart {n}x,{items}", mark=",")
    assert "--layout baskets --tid 1 --replace --skip 2" in load.refusal(content)


def test_an_arff_file_of_marks_and_a_class(load):
    content = f"{ATTRIBUTES}@attribute kind {{a,b}}\n@data\n" + marks("1", "0").replace("\n", ",a\n")
    assert re.search("--layout matrix .*--ignore kind\nOr: .*--layout table", load.refusal(content, "d.arff"))
    assert contents(load(content, "d.arff", ignore="kind").values()) == contents(CARTS)


def test_cases_with_a_column_of_many_numbers_are_no_baskets(load):
    rng = random.Random(0)
    content = "".join(
        f"{rng.randint(17, 80)},{rng.choice('ab')},{rng.randint(999, 99999)},{rng.choice('cd')}\n" for _ in range(900)
    )
    load(content)
    assert load.report.guessed == "--layout table --no-header"
