// One rule: its contingency table, and the SQL that fetches its baskets.

function basketQuery(rule) {
  const gaps = {
    segment: view.segment.literal,
    items: rule.items.map((item) => data.literals[item]).join(", "),
    size: rule.items.length,
  };
  return data.lookup.map((part, at) => (at % 2 ? gaps[part] : part)).join("");
}

function contingency({ antecedent, consequent, count, antecedentCount, consequentCount }) {
  const { baskets } = view.segment;
  const without = (items) => (items.length > 1 ? "Not all of these" : "Without");
  const header = (scope) => (text) => element("th", { scope }, text);
  const line = (title, withIt, all) => element(
    "tr", {}, header("row")(title),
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

function verdict(rule) {
  const usual = `The usual rate is ${percent(rule.consequentCount / view.segment.baskets)}.`;
  if (data.estimated) return `${usual} The counts are estimates.`;
  if (!rule.best) return `${usual} Not a best rule: it is not shown to beat chance, basket size and every simpler rule.`;
  const exponent = Math.ceil(rule.logP / Math.LN10);
  return `${usual} A best rule: it is not explained by chance (p < 1e${exponent}), basket size or a simpler rule.`;
}

function showRule(rank) {
  const rule = view.segment.rules[rank];
  if (data.hasRules) {
    $("detail-sentence").replaceChildren(sentence(rule));
    $("verdict").textContent = verdict(rule);
    $("contingency").replaceChildren(...contingency(rule));
  } else {
    $("detail-sentence").replaceChildren(...chips(rule.items), `: ${basketCount(rule.count)}, ${percent(rule.support)} of all.`);
  }
  $("sql").textContent = basketQuery(rule);
  $("copy").textContent = "Copy";
  if (!$("detail").open) $("detail").showModal();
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
