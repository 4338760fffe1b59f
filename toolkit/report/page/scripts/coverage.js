// What the file holds and lacks, and why a segment or an item has nothing to show.

/** How many of the picked item's rules, or else of the segment's, are here. */
function whichRulesAreHeld() {
  const owner = view.product ? pickedItem() : view.segment;
  if (!owner) return "";
  const held = ofPicked(view.segment.rules);
  const sentences = [data.hasRules ? countOfRules(held, owner) : countOfItemsets(held, owner)];
  if (data.hasRules && owner.has_unseen) {
    sentences.push(
      `Rules of more than ${data.largest} items are ${IS_JUDGED ? "counted only if they are among the best" : "left out"}.`,
    );
  }
  if (owner.has_unseen || owner.rules_left_out) {
    sentences.push(`The command “toolkit ${NOUN}s${view.product ? " --item" : ""}” lists the rest.`);
  }
  return sentences.join(" ").trim();
}

function countOfRules(held, { rules_left_out, best_left_out, has_unseen }) {
  if (!rules_left_out)
    return held.length ? `This file holds ${has_unseen ? "" : "all "}${counted(held.length, "rule")}${ofWhat()}.` : "";
  const best = held.filter((rule) => rule.isReal).length;
  const share = best_left_out ? `${number(best)} of the ${number(best + best_left_out)}` : `all ${number(best)}`;
  return (
    `This file has room for ${number(held.length)} of the ${counted(held.length + rules_left_out, "rule")}${ofWhat()}` +
    `${best || best_left_out ? `, among them ${share} best` : ""}. Each item keeps its strongest.`
  );
}

function countOfItemsets(held, { rules_left_out, has_unseen }) {
  const itemsets = counted(held.length, `${data.keep} itemset`) + ofWhat();
  return rules_left_out || has_unseen
    ? `This file holds ${itemsets}, of the most frequent.`
    : `This file holds all ${itemsets}.`;
}

const tooFewBaskets = (subject, count) =>
  `Too few baskets: ${subject} ${number(count)}, and a ${NOUN === "rule" ? "rule" : "frequent itemset"} needs ${number(view.segment.min_count)}.`;

function whySegmentHasNoRules() {
  const { baskets, min_count, rules_left_out, has_unseen } = view.segment;
  if (baskets < min_count) return tooFewBaskets(data.by ? `${segmentName(view.segment)} has` : "there are", baskets);
  if (rules_left_out || has_unseen) return whichRulesAreHeld();
  return (
    `Nothing goes together often enough: a rule must be in ${number(min_count)} of the ${counted(baskets, "basket")}, ` +
    `and hold at least ${percent(data.minConfidence)} of the time. More baskets, or lower thresholds, may show some.`
  );
}

function whyItemHasNoPartners() {
  const [item, segment] = [pickedItem(), view.segment];
  if (segment.baskets < segment.min_count && !segment.partners.length) return whySegmentHasNoRules();
  if (!item && segment.items.size === segment.item_count) return `No basket${inSegment()} holds it.`;
  if (!item)
    return `Either no basket${inSegment()} holds it, or it is among the rare items that this file has no room for.`;
  if (item.partners_left_out)
    return `Its ${counted(item.partners_left_out, "partner")} did not fit in this file. The command “toolkit partners” lists them.`;
  if (data.hasPartners)
    return item.count < 2
      ? "Too few baskets: it is in only one."
      : "Nothing shares two or more baskets with it, and more than expected.";
  const advice = "Mining with “--partners 20” finds partners for such items too.";
  if (item.count < segment.min_count) return `${tooFewBaskets("it is in", item.count)} ${advice}`;
  if (!data.hasRules) return `This run has no rules. ${advice}`;
  if (item.rules_left_out) return whichRulesAreHeld();
  return `No rule shows one other item to go with it more than expected. ${advice}`;
}

function whyNoItemIsFound() {
  const isWhole =
    segments.length === data.segmentCount && segments.every(({ items, item_count }) => items.size === item_count);
  return isWhole
    ? "No item has such a name."
    : "No item in this file has such a name. It has no room for some of the rarest.";
}

/** Why the list has no partners, or not all. The file holds `held` of them, and the filters leave `shown`. */
function noteOnPartners(held, shown) {
  if (!held) return whyItemHasNoPartners();
  if (!shown) return `None of its ${counted(held, "partner")} matches “${CATEGORY_FILTERS[view.categories]}”.`;
  const { partners_left_out, rules_left_out } = pickedItem();
  if (partners_left_out) {
    const share = `${number(held)} of its ${number(held + partners_left_out)} partners`;
    return `This file has room for ${share}. The command “toolkit partners” lists them all.`;
  }
  return !data.hasPartners && rules_left_out ? "Weaker partners may be left out, with its weaker rules." : "";
}
