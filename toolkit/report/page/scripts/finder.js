// The box that finds an item by its name. It never guesses: unless one item is meant, it offers a list.

const MOST_OPTIONS = 50;
const finder = { options: [], active: -1 };

/** Products that have all the words. Exact names come first, matches by id or category last, and best sellers first among equals. */
function productsLike(typed) {
  const key = folded(typed);
  const words = key.split(" ");
  const distance = (product) => {
    if (product.name === typed || product.id === typed) return 0;
    if (product.key === key || folded(product.id) === key) return 1;
    return words.every((word) => product.key.includes(word)) ? 2 : 3;
  };
  const unspaced = key.replaceAll(" ", "");
  const isLike = (product) =>
    words.every((word) => product.words.includes(word)) || product.key.replaceAll(" ", "") === unspaced;
  return products
    .filter(isLike)
    .map((product) => ({ product, distance: distance(product), count: view.segment.items.get(product)?.count ?? 0 }))
    .sort((a, b) => a.distance - b.distance || b.count - a.count);
}

function offerProducts() {
  const found = productsLike($("finder").value);
  const isMeant = found.length === 1 || (found.length > 1 && found[0].distance < Math.min(found[1].distance, 2));
  finder.options = found.slice(0, MOST_OPTIONS);
  $("options").replaceChildren(...finder.options.map(option));
  $("options-note").textContent = noteOnOptions(found.length, isMeant);
  showOptions(true);
  activateOption(isMeant ? 0 : -1);
}

function noteOnOptions(found, isMeant) {
  if (!found) return whyNoItemIsFound();
  if (found > MOST_OPTIONS) return `The first ${MOST_OPTIONS} of ${number(found)} items. Type more to narrow them.`;
  return isMeant ? "" : `Choose one of ${counted(found, "item")}.`;
}

function option({ product, count }, at) {
  const figure = element("span", { className: "figure" }, count ? basketCount(count) : "not here");
  const name = element("span", { className: "name" }, product.name, categoryNote(product));
  return element("li", { id: `option-${at}`, role: "option", onclick: () => takeOption(at) }, name, figure);
}

function showOptions(isOpen) {
  $("offer").hidden = !isOpen;
  $("finder").ariaExpanded = isOpen;
  if (!isOpen) activateOption(-1);
}

function activateOption(at) {
  finder.active = at;
  [...$("options").children].forEach((node, place) => (node.ariaSelected = place === at));
  $("finder").setAttribute("aria-activedescendant", at < 0 ? "" : `option-${at}`);
  const active = $("options").children[at];
  if (active) $("options").scrollTop = active.offsetTop - $("options").clientHeight / 2;
}

function closeFinder() {
  $("finder").value = "";
  showOptions(false);
}

function takeOption(at) {
  closeFinder();
  pick(finder.options[at].product);
}

function onFinderKey(event) {
  if (event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") closeFinder();
  else if (event.key === "Enter" && finder.active >= 0) takeOption(finder.active);
  else if (!step && event.key !== "Enter") return;
  else if ($("offer").hidden) offerProducts();
  else if (step) activateOption(Math.min(Math.max(finder.active + step, 0), finder.options.length - 1));
  event.preventDefault();
}

function startFinder() {
  Object.assign($("finder"), { oninput: offerProducts, onclick: offerProducts, onkeydown: onFinderKey });
  $("offer-close").onclick = closeFinder;
  // A list that answers something typed stays until it is used or closed.
  const closeIfUnused = ({ target }) => !$("finder").value && !$("finding").contains(target) && closeFinder();
  document.addEventListener("click", closeIfUnused, true);
  document.addEventListener("focusin", closeIfUnused);
}
