// Rules as dots: baskets against confidence. Places are percentages, so the chart fits any screen or paper.

const MOST_DOTS = 1000;
const REACH = 24; // pixels from a tap to the dot that it opens
const LIFT_COLOURS = [
  [0, "#c9b458"],
  [1.5, "#6dbb8f"],
  [3, "#27959b"],
  [10, "#1c6488"],
  [30, "#1b2a5e"],
];

const liftColour = (rule) => LIFT_COLOURS.findLast(([least]) => rule.adjustedLift >= least)[1];

function hoverText(rule) {
  return `${ruleText(rule)}\nHolds ${percent(rule.confidence)} of the time, ${times(rule.adjustedLift)} times as often as expected\n${weight(rule)}`;
}

/** Round numbers from `low` to `high`, for a logarithmic axis. */
function ticksBetween(low, high) {
  const steps = high / low > 1000 ? [1] : high / low > 60 ? [1, 3] : high / low > 4 ? [1, 2, 5] : [1, 1.5, 2, 3, 5, 7];
  const powers = Array.from({ length: 13 }, (_, exponent) => 10 ** exponent);
  const ticks = powers.flatMap((power) => steps.map((step) => step * power));
  return ticks.filter((tick) => Number.isInteger(tick) && tick >= low && tick <= high);
}

function drawScatter(matching) {
  $("landscape").hidden = !data.hasRules || !ofPicked(view.segment.rules).length;
  const rules = $("landscape").hidden ? [] : matching.slice(0, MOST_DOTS);
  const some =
    matching.length > MOST_DOTS ? `The first ${number(MOST_DOTS)} of ${counted(matching.length, "rule")}.` : "";
  $("scatter-note").textContent = rules.length ? some : whyNothingMatches();
  const counts = rules.map(({ count }) => Math.max(count, 1));
  const [low, high] = [Math.min(...counts) / 1.3, Math.max(...counts) * 1.3];
  const x = (count) => (100 * Math.log(Math.max(count, 1) / low)) / Math.log(high / low);
  const y = (confidence) => 100 * (1 - Math.min(confidence, 1));
  const line = (x1, y1, x2, y2) => drawing("line", { x1: `${x1}%`, y1: `${y1}%`, x2: `${x2}%`, y2: `${y2}%` });
  const across = ticksBetween(low, high).flatMap((tick) => [
    line(x(tick), 0, x(tick), 100),
    drawing("text", { x: `${x(tick)}%`, y: "100%", dy: 18, "text-anchor": "middle" }, number(tick)),
  ]);
  const up = [0, 0.25, 0.5, 0.75, 1].flatMap((tick) => [
    line(0, y(tick), 100, y(tick)),
    drawing("text", { x: -6, y: `${y(tick)}%`, dy: 4, "text-anchor": "end" }, percent(tick)),
  ]);
  const dot = (rule) => {
    const paint = { stroke: liftColour(rule), fill: rule.isReal || !IS_JUDGED ? liftColour(rule) : "#fff" };
    return drawing(
      "circle",
      { cx: `${x(rule.count)}%`, cy: `${y(rule.confidence)}%`, r: 3.5, ...paint },
      drawing("title", {}, hoverText(rule)),
    );
  };
  $("scatter").replaceChildren(...across, ...up, ...rules.map(dot).reverse()); // the strongest on top
  $("plot").onclick = ({ clientX, clientY }) => {
    const { left, top, width, height } = $("plot-area").getBoundingClientRect();
    const distance = (rule) =>
      Math.hypot(left + (width * x(rule.count)) / 100 - clientX, top + (height * y(rule.confidence)) / 100 - clientY);
    const [nearest] = rules.filter((rule) => distance(rule) <= REACH).sort((a, b) => distance(a) - distance(b));
    if (nearest) choose({ opened: nearest });
  };
}

function drawLegend() {
  const key = ([least, colour], at) =>
    element(
      "span",
      {},
      element("i", { style: `background: ${colour}` }),
      at ? `${least}× and up` : `under ${LIFT_COLOURS[1][0]}×`,
    );
  $("legend").append(...LIFT_COLOURS.map(key));
}
