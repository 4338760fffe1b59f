// The table of rules, or of itemsets where a result has no rules.

const PAGE_ROWS = 15;
const PRINTED_ROWS = 1000;

function sideColumn(key, title) {
  const cell = (rule) => rule[key].map((product) => element("div", {}, chip(product), categoryNote(product)));
  return { key, title, kind: "side", cell, value: (rule) => names(rule[key]) };
}

function figureColumn(key, title, format, value = (rule) => rule[key]) {
  return { key, title, kind: "figure", value, cell: (rule) => [value(rule) == null ? "" : format(value(rule))] };
}

const RANK = { ...figureColumn("rank", "Rank", number), kind: "rank" };
const BASKETS = figureColumn("count", "Baskets", number);
const RULE_COLUMNS = [
  RANK,
  sideColumn("antecedent", "If"),
  sideColumn("consequent", "Then"),
  BASKETS,
  has("customer") && IS_JUDGED && figureColumn("customers", "Customers", number),
  figureColumn("confidence", "Confidence", percent),
  figureColumn("adjustedLift", IS_JUDGED ? "Adjusted lift" : "Lift", (lift) => `${times(lift)}×`),
  has("value") && IS_JUDGED && figureColumn("extraValue", "Extra value", roughly),
  IS_JUDGED && {
    key: "verdict",
    title: "Verdict",
    kind: "words",
    cell: (rule) => [verdictBadge(rule)],
    value: (rule) => rule.verdict,
  },
];
const ITEMSET_COLUMNS = [
  RANK,
  sideColumn("antecedent", "Items"),
  figureColumn("size", "Size", number, (itemset) => itemset.products.length),
  BASKETS,
  figureColumn("support", "Of all", percent),
];
const COLUMNS = (data.hasRules ? RULE_COLUMNS : ITEMSET_COLUMNS).filter(Boolean);

function sorted(rules) {
  const { value, kind } = COLUMNS.find(({ key }) => key === view.sort);
  const compare = ["side", "words"].includes(kind) ? alphabet.compare : (a, b) => a - b;
  const keyed = rules.map((rule) => [value(rule) ?? 0, rule]);
  return keyed.sort(([a], [b]) => compare(a, b) * (view.descending ? -1 : 1)).map(([, rule]) => rule);
}

function row(rule) {
  const cells = COLUMNS.map(({ title, kind, cell }) => {
    const made = element("td", { className: kind }, ...cell(rule));
    made.dataset.title = title;
    return made;
  });
  return opening(element("tr", {}, ...cells), rule);
}

/** A page of the rules or, on paper, all of them up to a limit. */
function drawTable(matching, printing) {
  view.page = Math.min(view.page, Math.ceil(matching.length / PAGE_ROWS) || 1);
  const first = printing ? 0 : (view.page - 1) * PAGE_ROWS;
  const shown = sorted(matching).slice(first, first + (printing ? PRINTED_ROWS : PAGE_ROWS));
  COLUMNS.forEach(({ key }, at) => {
    $("rules").tHead.rows[0].cells[at].ariaSort =
      key !== view.sort ? null : view.descending ? "descending" : "ascending";
  });
  $("shown").textContent = whichRulesAreHeld();
  $("rules").hidden = !shown.length;
  $("rules").tBodies[0].replaceChildren(...shown.map(row));
  const rest = printing && shown.length < matching.length ? ". The CSV has the rest." : "";
  $("range").textContent = shown.length
    ? `${number(first + 1)}–${number(first + shown.length)} of ${number(matching.length)}${rest}`
    : whyNothingMatches();
  $("paging").hidden = matching.length <= PAGE_ROWS;
  $("previous").disabled = !first;
  $("next").disabled = first + PAGE_ROWS >= matching.length;
  $("download").disabled = !matching.length;
  $("download").textContent = `Download ${counted(matching.length, NOUN)} as CSV`;
}

function turnPage(step) {
  choose({ page: view.page + step });
  $("rules").scrollIntoView();
  $("rules").tBodies[0].rows[0].focus({ preventScroll: true });
}

function startTable() {
  const heading = ({ key, title, kind }) => {
    const onclick = () => choose({ sort: key, descending: view.sort === key ? !view.descending : kind === "figure" });
    return element("th", { className: kind, scope: "col" }, element("button", { onclick }, title));
  };
  $("rules").tHead.rows[0].append(...COLUMNS.map(heading));
  $("previous").onclick = () => turnPage(-1);
  $("next").onclick = () => turnPage(1);
  $("download").onclick = () => downloadCsv(sorted(matchingRules()));
}
