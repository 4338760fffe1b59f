"""What the loading tests share."""

import duckdb
import pytest

import toolkit


class Loader:
    """Writes files to a folder, and loads them on one connection."""

    def __init__(self, folder):
        self.folder, self.con = folder, duckdb.connect()

    def write(self, content, name="data.csv"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def __call__(self, content, name="data.csv", **options):
        """The baskets that the content gives, as {tid: sorted items}."""
        return self.files(self.write(content, name), **options)

    def files(self, files, **options):
        self.report = toolkit.load(files, db=self.con, **{"replace": "append" not in options, **options})
        return self.baskets()

    def baskets(self):
        baskets = {}
        for tid, item in self.rows("SELECT tid, item FROM baskets ORDER BY ALL"):
            baskets.setdefault(tid, []).extend([] if item is None else [item])
        return baskets

    def rows(self, query):
        return self.con.execute(query).fetchall()

    def refusal(self, content, name="data.csv", **options):
        """The message of a load that must fail."""
        with pytest.raises(toolkit.ToolkitError) as caught:
            self(content, name, **options)
        return caught.value.with_flags


@pytest.fixture(name="load")
def loader(tmp_path):
    made = Loader(tmp_path)
    with made.con:
        yield made
