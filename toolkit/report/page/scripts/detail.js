// One rule: its contingency table, and the SQL that fetches its baskets.

function basketQuery(rule) {
  const gaps = {
    segment: view.segment.literal,
    items: rule.products.map(({ literal }) => literal).join(", "),
    size: rule.products.length,
  };
  return data.lookup.map((part, at) => (at % 2 ? gaps[part] : part)).join("");
}

function contingency({ antecedent, consequent, count, antecedentCount, consequentCount }) {
  const { baskets } = view.segment;
  const without = (items) => (items.length > 1 ? "Not all of these" : "Without");
  const header = (scope) => (text) => element("th", { scope }, text);
  const line = (title, withIt, all) =>
    element(
      "tr",
      {},
      header("row")(title),
      // Estimates can overshoot.
      ...[withIt, all - withIt, all].map((cell) => element("td", { className: "figure" }, number(Math.max(cell, 0)))),
    );
  return [
    element("tr", {}, ...["Baskets", `With ${names(consequent)}`, without(consequent), "All"].map(header("col"))),
    line(`With ${names(antecedent)}`, count, antecedentCount),
    line(without(antecedent), consequentCount - count, baskets - antecedentCount),
    line("All", consequentCount, baskets),
  ];
}

function explanation(rule) {
  const expected = `${IS_JUDGED ? "In baskets of the same sizes, luck" : "Luck"} alone would put them together in about ${roughly(rule.expected)}.`;
  return `${VERDICTS[rule.verdict]?.[1] ?? "The counts are estimates, and were not tested."} ${expected}`;
}

function figuresOf(rule) {
  if (rule.kind === "itemset") {
    return [
      element(
        "p",
        { id: "detail-sentence" },
        ...chips(rule.products),
        `: ${basketCount(rule.count)}, ${percent(rule.support)} of all.`,
      ),
    ];
  }
  return [
    element("p", { id: "detail-sentence" }, sentence(rule)),
    element("p", { id: "verdict" }, explanation(rule)),
    element("table", { id: "contingency" }, ...contingency(rule)),
  ];
}

/** On paper, an open rule is part of the page. As a dialog it would cover every sheet. */
function drawDetail(printing) {
  const rule = view.opened;
  $("printed-rule").hidden = !rule || !printing;
  $(printing ? "detail-figures" : "printed-rule").replaceChildren();
  if (!rule) return $("detail").close();
  $(printing ? "printed-rule" : "detail-figures").replaceChildren(...figuresOf(rule));
  $("sql").textContent = basketQuery(rule);
  $("copy").textContent = "Copy";
  if (!$("detail").open) $("detail").showModal();
}

function startDetail() {
  $("detail").onclose = () => view.opened && !$("detail").open && choose({ opened: null });
  $("detail").onclick = ({ target }) => target === $("detail") && $("detail").close();
  $("copy").onclick = copyQuery;
}

async function copyQuery() {
  getSelection().selectAllChildren($("sql"));
  try {
    await navigator.clipboard.writeText($("sql").textContent);
    $("copy").textContent = "Copied";
  } catch {
    $("copy").textContent = "Selected: copy it";
  }
}
