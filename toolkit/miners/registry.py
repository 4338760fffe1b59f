"""The miners. A module is imported only when it is chosen."""

from collections.abc import Callable
from importlib import import_module
from typing import Literal, NamedTuple

from toolkit.miners.contract import Itemsets


class Miner(NamedTuple):
    module: str  # has the function `mine`
    baskets: Literal["sql", "whole", "chunks"]  # the form that it takes them in
    options: tuple[str, ...] = ()  # settings that `mine` takes as keywords

    def load(self) -> Callable[..., Itemsets]:
        return import_module(f"toolkit.miners.{self.module}").mine


MINERS = {
    "apriori": Miner("in_sql.apriori", "sql"),
    "pcy": Miner("in_sql.pcy", "sql", ("buckets",)),
    "pairs": Miner("in_memory.pairs", "whole"),
    "fpgrowth": Miner("in_memory.fpgrowth", "whole"),
    "sample": Miner("in_memory.sample", "whole", ("sample_fraction", "seed", "no_verify")),
    "son": Miner("in_memory.son", "chunks", ("chunks", "seed")),
    "toivonen": Miner("in_memory.toivonen", "whole", ("sample_fraction", "seed")),
}
ALGORITHMS = ("auto", *MINERS)
