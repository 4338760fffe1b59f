// The filtered rules as a file for a spreadsheet.

const FORMULA = new RegExp(data.formula, "g");

/** As in the commands' CSV, text that a spreadsheet would run gets an apostrophe in front. */
function csvCell(value) {
  if (value == null) return "";
  if (typeof value === "number") return String(Number.isInteger(value) ? value : Number(value.toPrecision(5)));
  return `"${value.replace(FORMULA, "$1'$2").replaceAll('"', '""')}"`;
}

/** Headings, which are the views' where they have the column, and how each is read off a rule. */
function csvColumns() {
  const sides = data.hasRules ? { antecedent: "antecedent", consequent: "consequent" } : { items: "antecedent" };
  const spelled = (suffix, text) =>
    Object.entries(sides).map(([heading, side]) => [heading + suffix, (rule) => rule[side].map(text).join(" + ")]);
  const figures = (keys) => Object.entries(keys).map(([heading, key]) => [heading, (rule) => rule[key]]);
  return [
    data.by && [["segment", (rule) => rule.segment.name]],
    spelled("", ({ name }) => name),
    figures({ count: "count", support: "support" }),
    data.hasRules && figures({ confidence: "confidence", lift: "lift" }),
    IS_JUDGED && figures({ expected_count: "expected", adjusted_lift: "adjustedLift", verdict: "verdict" }),
    IS_JUDGED && has("customer") && figures({ customers: "customers" }),
    IS_JUDGED && has("value") && figures({ extra_value: "extraValue" }),
    has("category") && spelled("_category", ({ category }) => category ?? ""),
    has("label") && spelled("_id", ({ id }) => id),
  ]
    .filter(Boolean)
    .flat();
}

function downloadCsv(rules) {
  const columns = csvColumns();
  const lines = rules.map((rule) => columns.map(([, value]) => csvCell(value(rule))).join());
  const text = [columns.map(([heading]) => heading).join(), ...lines, ""].join("\r\n");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" })); // the mark tells Excel that it is UTF-8
  element("a", { href, download: `${NOUN}s.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
