// Groups of items that the best rules link. Each is a list with arcs beside it, so that names of any length fit.

const GROUPS = 6;
const GROUP_SIZE = 5;
const STRONGEST_LINKS = 300;

/** Links are taken strongest first, and skipped if they would make a group too large. */
function linkedGroups(pairs) {
  const groupOf = new Map();
  for (const rule of pairs) {
    const [a, b] = rule.products.map((product) => groupOf.get(product) ?? { products: [product], links: [] });
    if (a !== b && a.products.length + b.products.length > GROUP_SIZE) continue;
    if (a.links.some((link) => link.products.every((product) => rule.products.includes(product)))) continue;
    if (a !== b) Object.assign(a, { products: [...a.products, ...b.products], links: [...a.links, ...b.links] });
    a.links.push(rule);
    for (const product of a.products) groupOf.set(product, a);
  }
  return [...new Set(groupOf.values())];
}

function groupPanel({ products, links }) {
  const arc = (rule) => {
    const [top, bottom] = rule.products.map((product) => products.indexOf(product) + 0.5).sort((a, b) => a - b);
    const bulge = 1 - (0.92 * (bottom - top)) / (GROUP_SIZE - 1) / 0.75;
    const d = `M 1 ${top} C ${bulge} ${top} ${bulge} ${bottom} 1 ${bottom}`;
    const path = drawing("path", { d, stroke: liftColour(rule) }, drawing("title", {}, hoverText(rule)));
    path.onclick = () => choose({ opened: rule });
    return path;
  };
  const arcs = drawing("svg", { viewBox: `0 0 1 ${products.length}`, preserveAspectRatio: "none" }, ...links.map(arc));
  const list = element("ul", {}, ...products.map((product) => element("li", {}, element("span", {}, chip(product)))));
  return element("div", {}, element("div", { className: "group" }, arcs, list));
}

function drawGroups() {
  const isLink = (rule) => rule.isReal && rule.products.length === 2;
  const pairs = view.product ? [] : ofCategories(view.segment.rules).filter(isLink).slice(0, STRONGEST_LINKS);
  const groups = linkedGroups(pairs)
    .filter(({ products }) => products.length > 2)
    .slice(0, GROUPS);
  $("associations").hidden = !groups.length;
  $("network").replaceChildren(...groups.map(groupPanel));
}
