// Unpacks the file's tables into segments, items and findings. A finding is a rule, a partner or an avoided pair.

const $ = (id) => document.getElementById(id);

async function unpacked(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** The rows of a table that is stored by column. A column with no values is not stored. */
function records(table) {
  const columns = Object.entries(table);
  return Array.from(columns[0]?.[1] ?? [], (_, at) => {
    const record = {};
    for (const [column, values] of columns) record[column] = values[at];
    return record;
  });
}

const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", æ: "ae", œ: "oe", ς: "σ", "’": "'", "‘": "'" };

/** Text as it is compared: without case, accents and extra spaces. */
function folded(text) {
  const plain = text
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "");
  return plain
    .replace(/[øłđðæœς’‘]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/\s+/g, " ")
    .trim();
}

/** What is sold, whatever the segment. An item is a product in one segment. */
class Product {
  constructor({ item, label, category, literal }) {
    Object.assign(this, { id: item, category, literal: literal ?? `'${item}'` });
    this.name = (label ?? item).trim() ? (label ?? item) : "(blank)";
  }

  #key;
  #words;

  get key() {
    return (this.#key ??= folded(this.name));
  }

  /** All that a search may match. */
  get words() {
    return (this.#words ??= `${this.key} ${folded(`${this.id} ${this.category ?? ""}`)}`);
  }
}

class Finding {
  constructor(record, itemsById) {
    const side = (ids) => ids.map((id) => itemsById.get(id));
    const [antecedent, consequent] = [side(record.antecedent), side(record.consequent)];
    this.kind = record.kind;
    this.segment = antecedent[0].segment;
    this.antecedent = antecedent.map((item) => item.product);
    this.consequent = consequent.map((item) => item.product);
    this.products = [...this.antecedent, ...this.consequent];
    this.count = record.count;
    this.antecedentCount = record.antecedent_count ?? antecedent[0].count;
    this.consequentCount = record.consequent_count ?? consequent[0]?.count;
    this.expected = record.expected;
    this.verdict = record.verdict;
    this.customers = record.customers;
    this.extraValue = record.extra_value;
    this.sameCategory = record.same_category;
  }

  get isReal() {
    return this.verdict === "best" || this.verdict === "significant";
  }
  get support() {
    return this.count / this.segment.baskets;
  }
  get confidence() {
    return this.count / this.antecedentCount;
  }
  get lift() {
    return (this.confidence * this.segment.baskets) / this.consequentCount;
  }
  get adjustedLift() {
    return this.count / this.expected;
  }
}

const data = await unpacked($("data").textContent);
const has = (attribute) => data.attributes.includes(attribute);
const products = records(data.names).map((record) => new Product(record));
const productsById = new Map(products.map((product) => [product.id, product]));
const segments = linkedSegments(); // the largest first

function linkedSegments() {
  const empty = () => ({ items: new Map(), rules: [], partners: [], avoided: [] });
  const byId = new Map(records(data.segments).map((segment) => [segment.id, Object.assign(segment, empty())]));
  for (const counts of records(data.left_out)) Object.assign(byId.get(counts.id) ?? {}, counts);
  const itemsById = new Map();
  for (const item of records(data.items)) {
    Object.assign(item, { segment: byId.get(item.segment), product: products[item.name] });
    item.segment.items.set(item.product, item);
    item.segment.has_unseen ||= item.has_unseen;
    itemsById.set(item.id, item);
  }
  const lists = { rule: "rules", itemset: "rules", partner: "partners", avoided: "avoided" };
  for (const record of records(data.findings)) {
    const finding = new Finding(record, itemsById);
    finding.rank = finding.segment[lists[finding.kind]].push(finding);
  }
  return [...byId.values()];
}
