
// Finds methods, classes, packages and logs by name.
/* global element, fold, matcher, loadData, onReady */

const MAX_RESULTS = 50;

/**
 * @typedef {object} SearchIndex
 * @property {string[]} pages
 * @property {[name: string, page: number, anchor: number | null, spelling?: string][]} names
 */

/** @typedef {{name: string, folded: string, href: string}} Findable */

/**
 * @param {unknown} data
 * @returns {Findable[]}
 */
function prepareIndex(data) {
  const { pages, names } = /** @type {SearchIndex} */ (data);

  return names.map(([name, page, anchor, spelling]) => ({
    name,
    folded: fold(spelling === undefined ? name : `${name} ${spelling}`),
    href: anchor === null ? pages[page] : `${pages[page]}#m${anchor}`,
  }));
}

/**
 * A pasted stack frame or log line stands for the method that it names.
 * @param {string} query
 * @returns {string}
 */
function findMethod(query) {
  const forms = [
    /^\s*(?:at\s+)?(?:[^\s(]*\/)?([^\s(]+)\((?:\w+\.\w+(?::\d+)?|Native Method|Unknown Source)\)/, // a frame
    /method='(\S+ \S+) (\S*)'/, // LogCompilation
    /\s(\S+::[^\s(]+)/, // PrintCompilation
    /\s([^\s(]+\.[^\s(]+\(\S*\)\S+)/, // OpenJ9
  ];
  const found = forms.map((form) => form.exec(query.replaceAll("&lt;", "<").replaceAll("&gt;", ">"))).find(Boolean);

  return found ? found[1].replace(" ", ".") + (found[2] ?? "") : query;
}

/**
 * @param {string} name
 * @param {string} query both folded
 * @returns {number} 0 if it is the whole name, 1 if it is the name's last parts, 2 if the name ends in it, else 3
 */
function rankName(name, query) {
  const padded = ` ${name} `;
  const at = [`${query}(`, `${query} `].map((end) => padded.indexOf(end)).find((index) => index >= 0) ?? 0;

  return at === 0 ? 3 : padded[at - 1] === " " ? 0 : ".$".includes(padded[at - 1]) ? 1 : 2;
}

/**
 * @param {Findable[]} index
 * @param {string} query
 * @returns {HTMLElement[]}
 */
function findNames(index, query) {
  // Graal and javacores spell parameters in ways of their own, so those are dropped if nothing fits.
  const wanted = [findMethod(query), /([^\s(]+)\(/.exec(query)?.[1] ?? query]
    .find((words) => index.map(({ folded }) => folded).some(matcher(words))) ?? query;
  const matches = matcher(wanted);
  const whole = fold(wanted.trim());
  /** @type {Findable[][]} */
  const ranks = [[], [], [], []];

  for (const entry of index) {
    if (matches(entry.folded)) {
      ranks[rankName(entry.folded, whole)].push(entry);
    }
  }

  const found = ranks.flat();
  const links = found.slice(0, MAX_RESULTS).map(({ name, href }) => element("a", { className: "name", href }, name));
  const summary = found.length > MAX_RESULTS ? `${MAX_RESULTS} of ${found.length}` : found.length;

  return [...links, element("p", { className: "note", role: "status" }, `${summary} found`)];
}

/**
 * @param {HTMLElement} header
 * @param {string} file
 * @returns {void}
 */
function addSearch(header, file) {
  const box = element("div", { className: "search", role: "search" });
  const input = element("input", { type: "search", placeholder: "Search names  ( / )", ariaLabel: "Search names", autocomplete: "off" });
  const results = element("div", { className: "results", hidden: true });
  /** @type {Promise<Findable[]> | undefined} */
  let loading;

  input.addEventListener("input", async () => {
    const index = await (loading ??= loadData(file, "vlogSearchIndex").then(prepareIndex));
    results.hidden = input.value.trim() === "";
    results.replaceChildren(...(results.hidden ? [] : findNames(index, input.value)));
  });
  box.addEventListener("keydown", (event) => {
    const stops = [input, ...results.querySelectorAll("a")];
    const at = stops.findIndex((stop) => stop === document.activeElement);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
      event.preventDefault();
    } else if (event.key === "Enter" && at === 0) {
      stops[1]?.click();
    } else if (event.key === "Escape") {
      input.focus();
      results.hidden = true;
    }
  });
  document.addEventListener("click", (event) => {
    results.hidden ||= event.target !== input;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !(event.target instanceof HTMLInputElement)) {
      input.focus();
      event.preventDefault();
    }
  });
  box.append(input, results);
  header.append(box);
}

onReady(() => {
  const header = document.querySelector("header");

  if (header?.dataset.search) {
    addSearch(header, header.dataset.search);
  }
});
