
// Lists the compiles in the part of the timeline that the reader chooses.
/* global ROWS_AT_FIRST, element, fold, matcher, loadData, view, setView, onView, onReady */
/* global US_PER_S, asCount, asDuration, asBytes, labelCells, addSorting, readOrder, moreButton, meanings */
/* exported loadCompiles, viewRange */

const COMPILE_KEYS = ["from", "to", "level", "result", "origin", "method", "lines", "least", "most", "order"];

/**
 * As site/jit-compiles.c writes it, once its columns are parsed. A column has a value for each
 * attempt, or null for unknown.
 * @typedef {object} Compiles
 * @property {[name: string, href: string | null][]} methods
 * @property {[word: string, style: string][]} words
 * @property {(number | null)[]} start_us
 * @property {(number | null)[]} duration_us
 * @property {(number | null)[]} code_bytes
 * @property {(number | null)[]} thread
 * @property {number[]} line
 * @property {number[]} method
 * @property {number[]} level
 * @property {number[]} result
 * @property {number[]} origin
 */

/** @type {Promise<Compiles> | undefined} */
let loadingCompiles;

/**
 * Each column comes as a string of JSON, which a browser reads much faster than a script.
 * @param {object} data
 * @returns {Compiles}
 */
function parseColumns(data) {
  return /** @type {Compiles} */ (Object.fromEntries(Object.entries(data).map(([key, value]) =>
    [key, typeof value === "string" ? JSON.parse(value) : value])));
}

/** @returns {Promise<Compiles>} */
function loadCompiles() {
  const panel = document.getElementById("compiles");

  return loadingCompiles ??= (panel?.dataset.file
    ? loadData(panel.dataset.file, "vlogCompiles")
    : Promise.resolve(JSON.parse(panel?.querySelector("script")?.textContent ?? ""))).then((data) => parseColumns(Object(data)));
}

/**
 * @param {string} key
 * @param {number} unit
 * @param {number} otherwise
 * @returns {number}
 */
function viewNumber(key, unit, otherwise) {
  const number = parseFloat(view(key));
  return Number.isFinite(number) ? Math.round(number * unit) : otherwise;
}

/** @type {() => [from: number, to: number]} */
const viewRange = () => [viewNumber("from", US_PER_S, -Infinity), viewNumber("to", US_PER_S, Infinity)];

/**
 * A compile is in a range if it was under way at any time in it.
 * @param {Compiles} data
 * @returns {number[]} the attempts that the view asks for
 */
function chooseCompiles(data) {
  const [from, to] = viewRange();
  const lines = view("lines").split(",").filter(Boolean).map((range) => range.split("-").map(Number));
  const [least, most] = [viewNumber("least", 1, -Infinity), viewNumber("most", 1, Infinity)];
  const [level, result, matches] = [view("level"), view("result"), matcher(view("method"))];
  const isAnyMethod = view("method") === "";
  const methodFits = data.methods.map(([name]) => isAnyMethod || matches(fold(name)));
  const levelFits = data.words.map(([word]) => level === "" || word === level);
  const resultFits = data.words.map(([word]) =>
    result === "" || word === result || (result === "failed" && word !== "ok" && word !== "unfinished"));
  const originFits = data.words.map(([word]) => view("origin") === "" || word === view("origin"));
  const isAnyTime = from === -Infinity && to === Infinity;
  const isAnyLength = least === -Infinity && most === Infinity;

  const chosen = [];

  for (let i = 0; i < data.line.length; i++) {
    const start = data.start_us[i], duration = data.duration_us[i];
    if ((isAnyTime || (start !== null && start <= to && start + (duration ?? 0) >= from)) &&
      (isAnyLength || (duration !== null && duration >= least && duration < most)) &&
      methodFits[data.method[i]] && levelFits[data.level[i]] && resultFits[data.result[i]] && originFits[data.origin[i]] &&
      (lines.length === 0 || lines.some(([first, last]) => first <= data.line[i] && data.line[i] <= last))) {
      chosen.push(i);
    }
  }
  return chosen;
}

/**
 * Sorting all of a large log's attempts would take a second, and only a few are shown.
 * @param {number[]} attempts
 * @param {number} count
 * @param {(i: number, k: number) => number} compare
 * @returns {number[]} the first `count` in that order
 */
function firstInOrder(attempts, count, compare) {
  let kept = attempts.slice(0, count).sort(compare);

  for (const attempt of attempts.slice(count)) {
    if (compare(attempt, kept[count - 1]) < 0 && kept.push(attempt) === 2 * count) {
      kept = kept.sort(compare).slice(0, count);
    }
  }
  return kept.sort(compare).slice(0, count);
}

/** @type {(data: Compiles, i: number) => boolean} */
const isFinished = (data, i) => data.words[data.result[i]][0] !== "unfinished";

/**
 * @typedef {object} CompileColumn
 * @property {string} title
 * @property {boolean} numeric
 * @property {(i: number) => number | string | null} key to sort by
 * @property {(i: number) => HTMLTableCellElement} cell
 */

/**
 * @param {Compiles} data
 * @param {boolean} hasOrigins
 * @returns {CompileColumn[]}
 */
function compileColumns(data, hasOrigins) {
  /** @type {(title: string, values: (number | null)[], spell: (value: number, i: number) => string) => CompileColumn} */
  const numbers = (title, values, spell) => ({
    title,
    numeric: true,
    key: (i) => values[i],
    cell: (i) => element("td", { className: "n" }, ...(values[i] === null ? [] : [spell(values[i], i)])),
  });
  /** @type {(title: string, values: number[], isLevel: boolean) => CompileColumn} */
  const words = (title, values, isLevel) => ({
    title,
    numeric: false,
    key: (i) => data.words[values[i]][0],
    cell: (i) => {
      const [word, style] = data.words[values[i]];
      const term = meanings.has(word) ? element("abbr", { title: meanings.get(word) }, word) : word;
      return word === "" ? element("td", {}) : element("td", { className: isLevel ? `level ${style}` : "" }, term);
    },
  });

  return [
    numbers("Took", data.duration_us, (us, i) => isFinished(data, i) ? asDuration(us) : us > 0 ? `over ${asDuration(us)}` : ""),
    numbers("Started", data.start_us, (us) => `${(us / US_PER_S).toFixed(3)} s`),
    words("Level", data.level, true),
    {
      title: "Method",
      numeric: false,
      key: (i) => data.methods[data.method[i]][0],
      cell: (i) => {
        const [name, href] = data.methods[data.method[i]];
        const brief = name.replace(/(?<=.)\(.*/, "");
        return element("td", { className: "name", title: name }, href === null ? brief : element("a", { href }, brief));
      },
    },
    words("Result", data.result, false),
    numbers("Code", data.code_bytes, asBytes),
    numbers("Thread", data.thread, String),
    numbers("Log line", data.line, String),
    ...hasOrigins ? [words("Where", data.origin, false)] : [],
  ];
}

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} status
 * @param {Compiles} data
 * @param {DOMStringMap} facts on the list
 * @returns {() => void} what fills it for the current view
 */
function addCompileTable(panel, status, data, { remote, partial }) {
  const columns = compileColumns(data, Boolean(remote));
  const headers = columns.map(({ title, numeric }) => element("th", { scope: "col", className: numeric ? "n" : "" }, title));
  const body = element("tbody", {});
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...headers)), body);
  const more = moreButton(showRows);
  /** @type {number[]} */
  let chosen = [];
  /** @type {(i: number, k: number) => number} */
  let compare = () => 0;

  /** @returns {void} */
  function showRows() {
    const shown = firstInOrder(chosen, Number(more.value), compare);
    body.replaceChildren(...shown.map((i) => element("tr", {}, ...columns.map(({ cell }) => cell(i)))));
    more.hidden = shown.length === chosen.length;
    table.hidden = chosen.length === 0;
  }

  labelCells(table);
  addSorting(table, "order");
  panel.append(element("div", { className: "table" }, table), more);
  return () => {
    const { column, sign } = readOrder(table, view("order")) ?? readOrder(table, "-1") ?? { column: 0, sign: -1 };
    const { key } = columns[column];

    chosen = chooseCompiles(data);
    compare = (i, k) => {
      const a = key(i), b = key(k);
      return a === null || b === null ? Number(a === null) - Number(b === null) : a < b ? -sign : a > b ? sign : 0;
    };
    const timed = chosen.filter((i) => data.duration_us[i] !== null && isFinished(data, i));
    const total = timed.reduce((sum, i) => sum + Number(data.duration_us[i]), 0);
    const lengths = view("least") === "" ? "" : ` of ${asDuration(viewNumber("least", 1, 0))} or more` +
      (view("most") === "" ? "" : ` and under ${asDuration(viewNumber("most", 1, 0))}`);
    status.textContent = `${asCount(chosen.length)} attempt${chosen.length === 1 ? "" : "s"}${lengths}` +
      (view("lines") === "" ? "" : ` on log lines ${view("lines")}`) +
      (partial ? ` among the ${asCount(data.line.length)} slowest` : "") +
      (timed.length > 0 ? `, which took ${asDuration(total)} in all.` : ".");
    more.value = String(ROWS_AT_FIRST);
    showRows();
  };
}

/**
 * @param {string} key
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @returns {HTMLLabelElement}
 */
function viewControl(key, label, control) {
  control.name = key;
  control.autocomplete = "off";
  control.addEventListener("input", () => setView({ [key]: control.value }));
  onView([key], () => {
    if (control.value !== view(key)) {
      control.value = view(key);
    }
  });
  return element("label", {}, label, control);
}

/**
 * @param {HTMLElement} panel
 * @returns {void}
 */
function addCompileList(panel) {
  const status = element("p", { role: "status" });
  const results = element("div", { hidden: true });
  const clear = element("button", {}, "Clear");
  /** @type {(list: string | undefined) => HTMLSelectElement} */
  const choices = (list) => element("select", {}, new Option("any", ""),
    ...JSON.parse(list ?? "[]").map((/** @type {string} */ word) => new Option(word)));
  const seconds = () => element("input", { type: "number", step: "any", min: "0" });
  /** @type {Promise<() => void> | undefined} */
  let loading;

  clear.addEventListener("click", () => setView(Object.fromEntries(COMPILE_KEYS.map((key) => [key, ""])), true));
  panel.append(element("div", { className: "controls" },
    viewControl("from", "From (s)", seconds()), viewControl("to", "To (s)", seconds()),
    viewControl("level", "Level", choices(panel.dataset.levels)),
    viewControl("result", "Result", choices(panel.dataset.results)),
    ...panel.dataset.remote ? [viewControl("origin", "Where", choices('["local", "remote"]'))] : [],
    viewControl("method", "Method", element("input", { type: "search" })), clear), status, results);
  panel.hidden = false;
  onView(COMPILE_KEYS, async () => {
    results.hidden = clear.hidden = COMPILE_KEYS.every((key) => view(key) === "");
    if (results.hidden) {
      status.textContent = "Choose a moment or a range on the timeline, or fill in a box, to list the compiles.";
      return;
    }
    const fill = await (loading ??= loadCompiles().then((data) => addCompileTable(results, status, data, panel.dataset)));
    if (!results.hidden) {
      fill();
      window.dispatchEvent(new Event("listfilled"));
    }
  });
}

onReady(() => {
  const panel = document.getElementById("compiles");

  if (panel !== null) {
    addCompileList(panel);
  }
});
