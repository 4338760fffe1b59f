// The picked item: what it is, and what goes with it.

const FIRST_PARTNERS = 8;
const otherProduct = (pair) => pair.products.find((product) => product !== view.product);

/** Those of the run; or, if it sought none, the other item of each rule of two that meet more than expected. */
function partnersOfPicked() {
  const found = data.hasPartners
    ? view.segment.partners.filter(({ antecedent }) => antecedent[0] === view.product)
    : ofPicked(view.segment.rules).filter((rule) => rule.products.length === 2 && rule.count > rule.expected);
  const byPartner = new Map();
  for (const finding of found) {
    const partner = otherProduct(finding);
    if (!byPartner.has(partner) || finding.antecedent[0] === view.product) byPartner.set(partner, finding);
  }
  return [...byPartner.values()];
}

function drawItem() {
  $("item").hidden = $("partners-panel").hidden = !view.product;
  if (!view.product) return;
  const item = pickedItem();
  const facts = [
    view.product.category,
    item && `In ${basketCount(item.count)}${inSegment()}, ${percent(item.count / view.segment.baskets)} of all`,
    item?.value != null && `A basket spends ${cents(item.value)} on it, on average`,
    view.product.name.includes(view.product.id) ? "" : `Item ${view.product.id}`,
  ];
  $("item-name").textContent = view.product.name;
  $("item-facts").textContent = facts.filter(Boolean).join(" · ");
  drawPartners(view.more ? Infinity : FIRST_PARTNERS);
}

function drawPartners(most) {
  const all = partnersOfPicked();
  const partners = ofCategories(all);
  const item = pickedItem();
  const longest = partners.slice(0, most).reduce((count, partner) => Math.max(count, partner.count), 0);
  $("partners").replaceChildren(...partners.slice(0, most).map((partner) => partnerLine(partner, item, longest)));
  $("partners-legend").hidden = !partners.length;
  $("partners-note").textContent = noteOnPartners(all.length, partners.length);
  $("all-partners").hidden = partners.length <= most;
  $("all-partners").textContent = `Show ${number(partners.length - most)} more`;
  $("all-partners").onclick = () => {
    choose({ more: true, page: view.page }, { replace: true });
    $("partners").children[most].focus();
  };
}

function partnerLine(finding, item, longest) {
  const partner = otherProduct(finding);
  const comparison = `${times(finding.adjustedLift)} times as often as expected`;
  const figures = finding.antecedent[0] === view.product ? finding : { ...finding, extraValue: null }; // which has a direction
  const line = element(
    "li",
    {},
    element("span", { className: "name" }, chip(partner), categoryNote(partner)),
    element("strong", { className: "figure" }, percent(finding.count / item.count)),
    bar(finding.count / longest, finding.expected / longest),
    element("span", { className: "evidence" }, `${comparison}; ${weight(figures)} `, verdictBadge(finding)),
  );
  line.classList.toggle("unproven", Boolean(finding.verdict) && !finding.isReal);
  return opening(line, finding);
}
