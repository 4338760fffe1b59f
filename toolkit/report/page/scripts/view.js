// What the reader has chosen. It stands in the address, so a reload, going back and a link all give the same view.

const PLAIN_CHOICES = {
  search: "",
  best: false,
  categories: "",
  sort: "rank",
  descending: false,
  page: 1,
  more: false,
};
const view = { segment: segments[0], product: null, opened: null, ...PLAIN_CHOICES };

/** Change the view. Typing replaces the last step of the history, and anything else adds one. */
function choose(changes, { replace = false } = {}) {
  const onlyOpens = Object.keys(changes).join() === "opened";
  Object.assign(view, onlyOpens ? {} : { page: 1, opened: null }, changes);
  if (onlyOpens) drawDetail();
  else drawPage();
  history[replace ? "replaceState" : "pushState"](null, "", `${location.href.split("#")[0]}#${address()}`);
}

function address() {
  const query = new URLSearchParams();
  if (data.by) query.set(view.segment.name == null ? "no-segment" : "segment", view.segment.name ?? "");
  if (view.product) query.set("item", view.product.id);
  for (const [key, usual] of Object.entries(PLAIN_CHOICES)) if (view[key] !== usual) query.set(key, view[key]);
  if (["partner", "avoided"].includes(view.opened?.kind)) query.set("pair", true);
  for (const product of view.opened?.antecedent ?? []) query.append("if", product.id);
  for (const product of view.opened?.consequent ?? []) query.append("then", product.id);
  return query;
}

/** Whatever the file does not hold is passed over. */
function readAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const isNamed = ({ name }) => (name == null ? query.has("no-segment") : name === query.get("segment"));
  const segment = segments.find(isNamed) ?? segments[0];
  const isSide = (side, ids) => side.length === ids.length && side.every(({ id }, at) => id === ids[at]);
  const [ifs, thens] = [query.getAll("if"), query.getAll("then")];
  const isOpened = ({ antecedent, consequent }) => isSide(antecedent, ifs) && isSide(consequent, thens);
  const oneOf = (key, allowed) => (allowed.includes(query.get(key)) ? query.get(key) : PLAIN_CHOICES[key]);
  Object.assign(view, {
    segment,
    product: productsById.get(query.get("item")) ?? null,
    opened: (query.has("pair") ? [...segment.partners, ...segment.avoided] : segment.rules).find(isOpened) ?? null,
    search: query.get("search") ?? "",
    best: IS_JUDGED && query.has("best"),
    categories: oneOf("categories", has("category") ? ["across", "within"] : []),
    sort: oneOf(
      "sort",
      COLUMNS.map(({ key }) => key),
    ),
    descending: query.has("descending"),
    more: query.has("more"),
    page: Math.max(1, Number.parseInt(query.get("page")) || 1),
  });
}

const IS_JUDGED = data.hasRules && !data.estimated;
const pickedItem = () => view.segment.items.get(view.product);
const ofPicked = (findings) =>
  view.product ? findings.filter((one) => one.products.includes(view.product)) : findings;

function ofCategories(findings) {
  return view.categories ? findings.filter((one) => one.sameCategory === (view.categories === "within")) : findings;
}

/** The rules that every filter leaves, in the order of the file. */
function matchingRules() {
  const words = folded(view.search).split(" ").filter(Boolean);
  const hasWords = (rule) => words.every((word) => rule.products.some((product) => product.words.includes(word)));
  return ofCategories(ofPicked(view.segment.rules)).filter((rule) => (rule.isReal || !view.best) && hasWords(rule));
}

function pick(product) {
  choose({ product, more: false });
  const heading = product ? $("item-name") : $("headlines-title");
  document.querySelector("main").scrollIntoView();
  heading.focus({ preventScroll: true });
}
