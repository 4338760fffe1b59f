// Numbers, items and rules in words. Users' text enters the page only as text nodes.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function drawing(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const formatter = (options) => new Intl.NumberFormat("en", options).format;
const number = formatter({ maximumFractionDigits: 0 });
const twoDigits = formatter({ maximumSignificantDigits: 2 });
const cents = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const roughly = (value) => (Math.abs(value) < 10 ? twoDigits(value) : number(value));
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const basketCount = (value) => (data.estimated && value ? "about " : "") + counted(value, "basket");
const times = (lift) => (lift >= 100 ? number(lift) : lift.toFixed(lift < 1.1 ? 2 : 1));

/** Never 0% for something, nor 100% for not quite all. */
function percent(share) {
  const value = 100 * share;
  return `${value > 99 && value < 100 ? Math.floor(10 * value) / 10 : roughly(value)}%`;
}

const NOUN = data.hasRules ? "rule" : "itemset";
const segmentName = ({ name }) => (name == null ? "(no value)" : name.trim() ? name : "(blank)");
const inSegment = () => (data.by ? ` in ${data.by} ${segmentName(view.segment)}` : "");
const ofWhat = () => (view.product ? ` with ${view.product.name}` : "") + inSegment();
const names = (side) => side.map(({ name }) => name).join(" + ");
const ruleText = (rule) => [rule.antecedent, rule.consequent].map(names).filter(Boolean).join(" → ");

const VERDICTS = {
  best: [
    "★ Best",
    "One of the best rules: neither luck nor basket size explains it, and no simpler rule does as well.",
  ],
  chance: ["Could be luck", "Not among the best: among so many possible rules, one like this could turn up by luck."],
  "basket size": [
    "Big baskets",
    "Not among the best: big baskets hold more of everything, and that may be all there is to it.",
  ],
  "few customers": ["Few customers", "Not among the best: it rests on a few customers who repeat their orders."],
  redundant: ["Simpler will do", "Not among the best: a rule with fewer items on the left holds at least as often."],
  "passenger item": [
    "Needless item",
    "Not among the best: one of its items adds nothing, or it joins two unrelated groups.",
  ],
  significant: ["★ Real", "This is real: neither luck nor basket size explains it."],
  unproven: ["A guess", "Only a guess: the baskets are too few, or too alike, to rule out luck."],
};

function verdictBadge({ verdict, isReal }) {
  const [short, title] = VERDICTS[verdict] ?? [];
  return short ? element("span", { className: isReal ? "verdict real" : "verdict", title }, short) : "";
}

/** Something to click or tap, which wraps like the text around it. */
function clickable(node, action) {
  node.tabIndex = 0;
  node.onclick = (event) => {
    event.stopPropagation();
    action();
  };
  node.onkeydown = (event) => {
    if (event.target !== node || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    action();
  };
  return node;
}

const opening = (node, finding) => clickable(node, () => choose({ opened: finding }));
const categoryNote = ({ category }) => (category ? element("small", { className: "category" }, category) : "");

function chip(product) {
  const className = product === view.product ? "item chosen" : "item";
  return clickable(element("span", { className, role: "button" }, product.name), () => pick(product));
}

const chips = (side) => side.flatMap((product, at) => (at ? [" and ", chip(product)] : [chip(product)]));

/** Such as "768 baskets, 300 customers, extra value 1,250". */
function weight({ count, customers, extraValue }) {
  const parts = [basketCount(count)];
  if (customers != null && count) parts.push(counted(customers, "customer"));
  if (extraValue != null) parts.push(`extra value ${roughly(extraValue)}`);
  return parts.join(", ");
}

function sentence(rule) {
  const words = $("sentence").content.cloneNode(true);
  const slots = {
    share: [percent(rule.confidence)],
    antecedent: chips(rule.antecedent),
    consequent: chips(rule.consequent),
    lift: [times(rule.adjustedLift)],
    weight: [weight(rule)],
  };
  for (const slot of words.querySelectorAll("[data-slot]")) slot.append(...slots[slot.dataset.slot]);
  return words;
}
