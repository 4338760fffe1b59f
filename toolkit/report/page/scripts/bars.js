// The best sellers, as bars.

/** A bar that fills a share of its track, with a mark at another share. */
function bar(share, mark) {
  const part = (className, width) => element("span", { className, style: `width: ${100 * Math.min(width, 1)}%` });
  return element("span", { className: "bar" }, part("fill", share), mark == null ? "" : part("mark", mark));
}

function drawBestSellers() {
  const items = view.product
    ? []
    : [...view.segment.items.values()].sort((a, b) => b.count - a.count).slice(0, data.charted);
  const line = ({ product, count }) => {
    const share = element("span", { className: "figure" }, percent(count / view.segment.baskets));
    const parts = [element("span", { className: "name" }, product.name), share, bar(count / items[0].count)];
    return element(
      "li",
      {},
      clickable(element("div", { role: "button" }, ...parts), () => pick(product)),
    );
  };
  $("frequent").hidden = !items.length;
  $("items").replaceChildren(...items.map(line));
}
