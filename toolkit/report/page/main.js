// Joins the parts: each choice changes `view` and redraws what depends on it.

const HEADLINES = 6;

function drawHeadlines() {
  const rules = headlines(HEADLINES);
  const picked = view.item === null ? "" : ` with ${label(view.item)}`;
  $("cards").replaceChildren(...rules.map((rule) => clickable(element("li", {}, sentence(rule)), () => showRule(rule.rank))));
  $("headlines-title").textContent = `${!rules.length ? "No" : rules[0].best ? "The best" : "The strongest"} rules${picked}`;
  let hint = "Click a rule for its evidence, or an item to see only its rules.";
  if (rules.length && !rules[0].best) hint = `None is shown to be more than chance and basket size. ${hint}`;
  if (!rules.length && view.segment.among) hint = "None is among those that this report shows.";
  else if (!rules.length && data.origin) hint = "The most frequent small itemsets give none. The rules view may have some from the others.";
  else if (!rules.length) hint = "Nothing goes together often enough. Mine again with a lower support or confidence.";
  $("headlines-hint").textContent = hint;
}

function drawScope() {
  const { baskets, minCount, rules, among } = view.segment;
  const noun = data.hasRules ? "rule" : "itemset";
  const parts = data.by ? [counted(baskets, "basket"), `threshold ${number(minCount)}`] : [];
  const held = (rules.length < among || data.origin ? "the leading " : "") + counted(rules.length, noun);
  parts.push(view.item === null ? held : `${number(withPickedItem().length)} of ${held}`);
  if (data.segments.length < data.segmentCount) {
    parts.push(`the ${number(data.segments.length)} largest of ${number(data.segmentCount)} segments`);
  }
  $("filters").hidden = !data.by && !rules.length && view.item === null;
  $("scope").textContent = parts.join(" · ");
  $("finder").hidden = view.item !== null || !rules.length;
  $("picked").hidden = view.item === null;
  $("picked").textContent = view.item === null ? "" : label(view.item);
}

function drawMatches() {
  view.page = 0;
  drawTable();
  if (!$("landscape").hidden) drawScatter();
}

function drawAll() {
  $("listing").hidden = !view.segment.rules.length;
  $("landscape").hidden = !view.segment.rules.length || !data.hasRules;
  drawScope();
  if (data.hasRules) drawHeadlines();
  drawItems();
  drawNetwork();
  drawMatches();
}

/** Picking the picked item again clears it. */
function pickItem(item) {
  $("detail").close();
  view.item = item === view.item ? null : item;
  drawAll();
}

function pickSegment(at) {
  const segment = (view.segment = unpacked(data.segments[at]));
  $("segment").value = at;
  $("shown").textContent = whichAreShown(segment);
  $("item-names").replaceChildren(...segment.items.map(([item]) => element("option", { value: label(item) })));
  $("best-choice").hidden = new Set(segment.rules.map((rule) => rule.best)).size < 2;
  if ($("best-choice").hidden) view.onlyBest = $("only-best").checked = false;
  drawAll();
}

/** On a choice from the list, or on Enter: typing "milk" may be the start of "milk powder". */
function findItem(event) {
  if (event.type === "input" && event.inputType && event.inputType !== "insertReplacementText") return;
  const typed = $("finder").value;
  const items = view.segment.items.map(([item]) => item);
  const found = items.find((item) => label(item) === typed) ??
    items.find((item) => label(item).toLowerCase().includes(typed.toLowerCase()));
  if (!typed || found === undefined) return;
  $("finder").value = "";
  pickItem(found);
}

function listen() {
  const turn = (pages) => () => {
    view.page += pages;
    drawTable();
  };
  const filter = () => {
    Object.assign(view, { search: $("search").value, onlyBest: $("only-best").checked });
    drawMatches();
  };
  $("segment").onchange = () => pickSegment($("segment").value);
  $("finder").oninput = $("finder").onchange = findItem;
  $("picked").onclick = () => pickItem(null);
  $("search").oninput = $("only-best").onchange = filter;
  $("previous").onclick = turn(-1);
  $("next").onclick = turn(1);
  $("copy").onclick = copyQuery;
  $("detail").onclick = (event) => {
    if (event.target === $("detail")) $("detail").close();
  };
  let width = innerWidth;
  onresize = () => {
    if (width === innerWidth) return; // a phone's address bar changes only the height
    width = innerWidth;
    drawAll();
    drawLevels();
  };
}

await loadPlotly();
document.body.classList.add("running");
$("segment").append(...data.segments.map(({ name }, value) => element("option", { value }, name === "" ? "(blank)" : name ?? "(no value)")));
const segmentSizes = data.segments.map((segment) => segment.baskets);
pickSegment(segmentSizes.indexOf(Math.max(...segmentSizes)));
drawLevels();
listen();
