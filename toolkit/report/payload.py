"""The data that the page's scripts read, as JSON of a bounded size."""

import json
from typing import Any

from toolkit.db.quoting import literal
from toolkit.report import network
from toolkit.report.contents import CHARTED_ITEMS, Segment

_BYTES = 2_600_000  # with the chart library, the file stays under 5 MB
_FEWEST_RULES = 16  # rather than fewer rules, there are fewer segments


def encoded(segments: list[Segment], facts: dict[str, Any]) -> str:
    """JSON that is safe inside a script element. Long labels leave room for fewer rules."""
    most = max(len(segment.rules) for segment in segments)
    while True:
        data = facts | _packed(segments, most) | {"layouts": network.layouts(), "charted": CHARTED_ITEMS}
        text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
        if len(text.encode()) <= _BYTES or (not most and len(segments) == 1):
            return text
        if most > _FEWEST_RULES or len(segments) == 1:
            most = most * 2 // 3
        else:
            segments = segments[: len(segments) * 2 // 3]


def _packed(segments: list[Segment], most: int) -> dict[str, Any]:
    """Each item is spelled out once, as text and as SQL, and is a number elsewhere."""
    numbers: dict[str, int] = {}
    packed = [_segment(segment, most, numbers) for segment in sorted(segments, key=lambda one: one.id)]
    ids = {text: item for segment in segments for text, item in segment.ids.items()}
    return {"segments": packed, "labels": list(numbers), "literals": [literal(ids[text]) for text in numbers]}


def _segment(segment: Segment, most: int, numbers: dict[str, int]) -> dict[str, Any]:
    def numbered(items: list[str]) -> list[int]:
        return [numbers.setdefault(item, len(numbers)) for item in items]

    rules = segment.rules[:most]
    named = {item for rule in rules for item in rule.antecedent + rule.consequent}
    items = [item for at, item in enumerate(segment.items) if at < CHARTED_ITEMS or item in named]
    sides = [(at, numbered(rule.antecedent), numbered(rule.consequent)) for at, rule in enumerate(rules)]
    # Where any rule is shown to be more than chance, the network draws only such rules.
    drawn = [
        side
        for side, rule in zip(sides, rules, strict=True)
        if rule.baskets * segment.baskets > rule.antecedent_count * rule.consequent_count
        and (rule.log_p_value is not None or not segment.best_among)
    ]
    links = network.links(drawn)
    return {
        "name": segment.name,
        "literal": literal(segment.name),
        "baskets": segment.baskets,
        "minCount": segment.min_count,
        "among": segment.among,
        "bestAmong": segment.best_among,
        "items": list(zip(numbered(items), (segment.items[item] for item in items), strict=True)),
        "rules": [
            [*side[1:], *rule[2:5], rule.log_p_value and round(rule.log_p_value, 2)]
            for side, rule in zip(sides, rules, strict=True)
        ],
        "links": links,
        "groups": network.groups(links),
    }
