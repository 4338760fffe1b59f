// The leading rules as sentences, and the pairs that avoid each other.

const CARDS = 6;

/** As `--varied` does: without a rule whose items earlier rules have all named. */
function varied(rules, most) {
  const [named, kept] = [new Set(), []];
  for (const rule of rules) {
    if (kept.length === most) break;
    if (rule.products.some((product) => !named.has(product))) kept.push(rule);
    for (const product of rule.products) named.add(product);
  }
  return kept;
}

function card(rule) {
  return opening(element("li", {}, sentence(rule), rule.isReal ? "" : verdictBadge(rule)), rule);
}

function drawCards() {
  $("headlines").hidden = Boolean(view.product) || (!data.hasRules && view.segment.rules.length > 0);
  $("worth").hidden = true;
  if ($("headlines").hidden) return;
  const rules = ofCategories(view.segment.rules);
  const best = rules.filter((rule) => rule.isReal);
  const across = has("category") ? best.filter((rule) => !rule.sameCategory) : [];
  const leading = [across, best, rules].find((some) => some.length) ?? [];
  const title = `${best.length ? "The best" : rules.length ? "The strongest" : "No"} ${NOUN}s${across.length ? " across categories" : ""}`;
  const order =
    "First come those that are hardest to put down to luck: many baskets, far above what is expected. " +
    "A rule is skipped if earlier ones name all its items. Pick an item for its partners, or a card for its figures.";
  const doubt = best.length || !IS_JUDGED ? "" : "None is shown to be more than luck and basket size. ";
  $("headlines-title").textContent = title;
  const whyNone = view.segment.rules.length ? whyNothingMatches : whySegmentHasNoRules;
  $("headlines-hint").textContent = rules.length ? doubt + order : whyNone();
  $("cards").replaceChildren(...varied(leading, CARDS).map(card));

  const valued = leading
    .filter((rule) => rule.isReal && rule.extraValue > 0)
    .sort((a, b) => b.extraValue - a.extraValue);
  $("worth").hidden = !valued.length;
  $("worth-cards").replaceChildren(...varied(valued, CARDS / 2).map(card));
}

function drawAvoided() {
  const pairs = ofCategories(ofPicked(view.segment.avoided));
  const shown = view.product ? pairs.slice(0, CARDS) : varied(pairs, CARDS);
  const inAll = pairs.length + ((view.product ? pickedItem() : view.segment)?.avoided_left_out ?? 0);
  const line = (pair) => {
    const figures = `${basketCount(pair.count)}, where ${roughly(pair.expected)} are expected`;
    return opening(
      element("li", {}, ...chips(pair.products), element("span", { className: "evidence" }, figures)),
      pair,
    );
  };
  $("apart").hidden = !shown.length;
  $("apart-more").textContent =
    inAll > shown.length ? "These are the clearest. The command “toolkit partners --avoided” lists them all." : "";
  $("avoided").replaceChildren(...shown.map(line));
}
