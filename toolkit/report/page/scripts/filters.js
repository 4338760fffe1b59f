// The controls, and the bar that stays at the top with a button for each filter in force.

const alphabet = new Intl.Collator("en", { numeric: true });
const CATEGORY_FILTERS = { across: "Across categories", within: "Within a category" };

function drawFilters() {
  const { segment, product, search, best, categories } = view;
  const remover = (id, text, onclick) => element("button", { id, onclick, title: "Remove this filter" }, text);
  const clearing = (key) => () => {
    choose({ [key]: PLAIN_CHOICES[key] });
    $("in-force").focus({ preventScroll: true });
  };
  const buttons = [
    product && remover("picked", product.name, () => pick(null)),
    search.trim() && remover("searched", `Search: ${search}`, clearing("search")),
    best && remover("best-in-force", "Best rules only", clearing("best")),
    categories && remover("categories-in-force", CATEGORY_FILTERS[categories], clearing("categories")),
  ];
  $("in-force").replaceChildren(...buttons.filter(Boolean));
  $("segment").value = segment.id;
  if ($("search").value !== search) $("search").value = search;
  $("only-best").checked = best;
  $("categories").value = categories;
  const others =
    segments.length < data.segmentCount
      ? ` · the ${number(segments.length)} largest of ${number(data.segmentCount)} segments`
      : "";
  $("scope").textContent = counted(segment.baskets, "basket") + inSegment() + others;
  keepClearOfBar();
}

/** Why a chart or the table is empty. */
function whyNothingMatches() {
  if (!ofPicked(view.segment.rules).length) return `No ${NOUN}s${ofWhat()} in this file.`;
  const filters = [...$("in-force").children].map((button) => `“${button.textContent}”`);
  return `No ${NOUN} matches ${filters.join(" and ")}. Remove a filter in the bar at the top.`;
}

function startFilters() {
  const byName = [...segments].sort((a, b) => alphabet.compare(segmentName(a), segmentName(b)));
  $("segment").append(...byName.map((segment) => new Option(segmentName(segment), segment.id)));
  $("segment").onchange = ({ target }) => choose({ segment: byName[target.selectedIndex] });
  $("search").oninput = ({ target }) =>
    choose({ search: target.value }, { replace: Boolean(view.search && target.value) });
  $("only-best").onchange = ({ target }) => choose({ best: target.checked });
  $("best-choice").hidden = !IS_JUDGED;
  $("categories").append(...Object.entries(CATEGORY_FILTERS).map(([value, text]) => new Option(text, value)));
  $("categories").onchange = ({ target }) => choose({ categories: target.value });
  $("categories").hidden = !has("category") || !data.hasRules;
  addEventListener("resize", keepClearOfBar);
}

/** Whatever is scrolled to, or gets the focus, must come out from under the bar. */
function keepClearOfBar() {
  document.documentElement.style.scrollPaddingTop = `${$("filters").offsetHeight + 8}px`;
}
