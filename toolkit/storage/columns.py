"""The columns of the views, with the meanings that SQL clients show as their comments."""

SEGMENT = {"segment": "The value of the --by column."}
BORDER = {
    "items": "The items, sorted.",
    "label": "The items as text.",
    "size": "The number of items.",
}
ITEMSETS = BORDER | {
    "count": "Baskets that hold all the items.",
    "support": "The share of baskets that hold all the items.",
}
ITEMS = {
    "item": "The item.",
    "count": "Baskets that hold it.",
    "support": "The share of baskets that hold it.",
}
RULES = {
    "antecedent": "X: the items that a basket has, sorted.",
    "consequent": "Y: the items that it then tends to have, sorted.",
    "label": "The rule as text.",
    "count": "Baskets that hold X and Y.",
    "antecedent_count": "Baskets that hold X.",
    "consequent_count": "Baskets that hold Y.",
    "support": "P(XY): the share of baskets that hold X and Y.",
    "confidence": "P(Y|X): the share of baskets with X that also hold Y.",
    "lift": "Confidence over P(Y): how many times the usual rate. 1 is independence.",
    "leverage": "P(XY) - P(X)P(Y): the share of baskets beyond chance.",
    "conviction": "(1 - P(Y)) / (1 - confidence). Infinite if the rule is never wrong.",
}
MEASURES = RULES | {
    "f11": "Baskets with X and Y.",
    "f10": "Baskets with X but not Y.",
    "f01": "Baskets with Y but not X.",
    "f00": "Baskets with neither.",
    "pmi": "Pointwise mutual information: log2(lift).",
    "npmi": "PMI over -log2 P(XY), from -1 to 1.",
    "added_value": "Confidence minus P(Y).",
    "certainty": "Added value over 1 - P(Y).",
    "jaccard": "P(XY) / P(X or Y).",
    "cosine": "P(XY) / sqrt(P(X)P(Y)).",
    "kulczynski": "The mean of P(Y|X) and P(X|Y).",
    "max_confidence": "The larger of P(Y|X) and P(X|Y).",
    "imbalance": "abs(P(X) - P(Y)) / P(X or Y).",
    "phi": "The correlation of X and Y, from -1 to 1.",
    "chi_squared": "Baskets times phi squared, with no continuity correction.",
    "kappa": "Cohen's kappa: agreement of X and Y beyond chance.",
    "odds_ratio": "f11 f00 / (f10 f01).",
    "yule_q": "(OR - 1) / (OR + 1), for the odds ratio OR.",
    "yule_y": "Yule's Q on the square root of the odds ratio.",
    "relative_risk": "Confidence over P(Y|not X).",
    "laplace": "(f11 + 1) / (f11 + f10 + 2): confidence, shrunk where baskets are few.",
    "gini": "The fall in the Gini impurity of Y from knowing X.",
    "j_measure": "What baskets with X tell about Y, in nats.",
    "mutual_information": "Of the 2x2 table, in bits.",
    "zhang": "Zhang's measure, from -1 (X excludes Y) to 1.",
}
_ADJUSTED = {
    "expected_count": "The count that chance would give, in baskets of the same sizes.",
    "adjusted_lift": "Count over expected_count: lift, without what big baskets add. 1 is no affinity.",
}
_EVIDENCE = {
    "evidence": "How far the count is above expected_count, in nats. Chance gives that less than exp(-evidence)."
}
QUALITY = RULES | {
    "p_value": "Fisher's exact test, one-sided, for positive association. Not corrected, nor adjusted for size.",
    "log_p_value": "The natural log of the p value, which does not underflow.",
    "significant": "Every split and item of the rule holds in baskets of the same size, at a family-wise 5%.",
    "improvement": "Confidence minus the best of a rule with fewer items in X. NULL if X is one item.",
    "redundant": "A rule with fewer items in X is at least as confident.",
    **_ADJUSTED,
    **_EVIDENCE,
    "verdict": "best; or else why not: chance, basket size, few customers, redundant or passenger item.",
}
PARTNERS = {
    "item": "The item.",
    "rank": "The partner's place among the item's, from 1, by evidence.",
    "partner": "An item that goes with it.",
    "count": "Baskets that hold both.",
    "confidence": "The share of baskets with the item that also hold the partner.",
    "lift": "Confidence over the partner's support.",
    **_ADJUSTED,
    **_EVIDENCE,
    "significant": "The pair holds at a family-wise 5%, over all possible rules.",
}
AVOIDED = {
    "items": "The two items, sorted.",
    "label": "The items as text.",
    "count": "Baskets that hold both, which may be 0.",
    **_ADJUSTED,
    "evidence": "How far the count is below expected_count, in nats.",
}

# The columns that a view gains with each attribute.
ITEMS_WITH = {
    "label": {"label": "The item's name, followed by its id if other items share it."},
    "category": {"category": "The item's category."},
    "value": {"value": "The item's mean amount in a basket that holds it."},
}
JUDGED_WITH = {
    "category": {"same_category": "The two sides share a category."},
    "customer": {"customers": "The customers behind the count."},
    "value": {"extra_value": "Count minus expected_count, times the consequent's mean value. A size, not a gain."},
}
PARTNERS_WITH = {"label": {"item_label": "The item's name.", "partner_label": "The partner's name."}} | JUDGED_WITH

# The stored columns also have a type. Their order is that of the views.
PASSES = {
    "step": ("VARCHAR", "What the pass did."),
    "size": ("INTEGER", "The size of the itemsets, if the pass was about one."),
    "candidates": ("BIGINT", "Sets considered; for a level, those joined."),
    "pruned": ("BIGINT", "Candidates ruled out without counting."),
    "frequent": ("BIGINT", "Sets that met the pass's threshold."),
    "seconds": ("DOUBLE", "Wall-clock time."),
    "counters": ("BIGINT", "Counters, buckets or tree nodes held."),
    "bytes": ("BIGINT", "The size of the bitmap, tree, matrix or triples."),
    "detail": ("VARCHAR", "What else the pass found, in words."),
    "position": ("INTEGER", "The order of the passes, from 1."),
}
RUN = {
    "source": ("VARCHAR", "The table, query or kind of object that was mined."),
    "algorithm": ("VARCHAR", "The algorithm that ran."),
    "baskets": ("BIGINT", "N: the number of baskets."),
    "min_count": ("BIGINT", "The threshold, as a number of baskets."),
    "min_confidence": ("DOUBLE", "The threshold for rules."),
    "max_size": ("INTEGER", "--max-size, or NULL."),
    "exact": ("BOOLEAN", "False after --algorithm sample."),
    "format_version": ("INTEGER", "The version of the stored tables."),
    "started_at": ("TIMESTAMP", "When the run began, in UTC."),
    "seconds": ("DOUBLE", "From then until the results were ready to store."),
    "reason": ("VARCHAR", "Why auto chose the algorithm."),
    "min_support": ("DOUBLE", "--min-support, or NULL."),
    "top": ("BIGINT", "--top, or NULL."),
    "max_consequent": ("INTEGER", "--max-consequent, or NULL."),
    "keep": ("VARCHAR", "--keep."),
    "targets": ("VARCHAR[]", "Each --target."),
    "excluded": ("VARCHAR[]", "Each --exclude."),
    "source_table": ("VARCHAR", "The source, if it is a table or view."),
    "tid_columns": ("VARCHAR[]", "Each --tid."),
    "item_column": ("VARCHAR", "--item."),
    "by_column": ("VARCHAR", "--by, or NULL."),
    "where_clause": ("VARCHAR", "--where, or NULL."),
    "options": ("VARCHAR", "The method and resource options that were given, as JSON."),
    "source_rows": ("BIGINT", "Rows read, in all segments."),
    "null_tids": ("BIGINT", "Rows left out for having no tid."),
    "null_items": ("BIGINT", "Rows with a tid but no item."),
    "repeats": ("BIGINT", "Rows that repeat an item of their basket."),
    "partners": ("INTEGER", "--partners: how many each item has at most."),
    "joins": ("VARCHAR", "Each --join, with its keys and the rows that it did not match, as JSON."),
    "label_column": ("VARCHAR", "--label, or NULL."),
    "category_column": ("VARCHAR", "--category, or NULL."),
    "customer_column": ("VARCHAR", "--customer, or NULL."),
    "value_column": ("VARCHAR", "--value, or NULL."),
}


def meanings(typed: dict[str, tuple[str, str]]) -> dict[str, str]:
    return {column: meaning for column, (_, meaning) in typed.items()}
