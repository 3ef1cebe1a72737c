
// Sorts, filters and pages tables.
/* global ROWS_AT_FIRST, element, fold, matcher, view, setView, onView, onReady */
/* exported labelCells, addSorting, readOrder, moreButton */

const MIN_ROWS_TO_FILTER = 15;
const MORE_ROWS = 500;
const TABLES_AT_FIRST = 50;

/**
 * On a narrow screen a row is a card, whose cells need their column's title.
 * @param {HTMLTableElement} table
 * @returns {void}
 */
function labelCells(table) {
  for (const header of table.querySelectorAll("th")) {
    table.style.setProperty(`--title${header.cellIndex + 1}`, `"${CSS.escape(header.textContent ?? "")}"`);
  }
}

/**
 * A header that is a link leads to a page in that order, and is left alone.
 * @param {HTMLTableElement} table
 * @param {string} key of the view; its value is a column's number from 1, negative for descending
 * @returns {void}
 */
function addSorting(table, key) {
  for (const header of table.querySelectorAll("th:not(:has(a))")) {
    header.append(element("button", {}, ...header.childNodes));
    header.addEventListener("click", () => {
      const current = header.getAttribute("aria-sort");
      const descending = current === null ? header.classList.contains("n") : current === "ascending";
      const column = /** @type {HTMLTableCellElement} */ (header).cellIndex + 1;
      setView({ [key]: String(descending ? -column : column) });
    });
  }
}

/**
 * Also marks the header.
 * @param {HTMLTableElement} table
 * @param {string} value as addSorting() sets it
 * @returns {{column: number, sign: number, numeric: boolean} | null}
 */
function readOrder(table, value) {
  const column = Math.abs(Number(value)) - 1;
  const header = table.rows[0].cells.item(column >= 0 ? column : table.rows[0].cells.length);

  if (header === null) {
    return null;
  }
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", Number(value) < 0 ? "descending" : "ascending");
  return { column: header.cellIndex, sign: Math.sign(Number(value)), numeric: header.classList.contains("n") };
}

/**
 * @param {() => void} show called after the button's value, the rows to show, has risen
 * @returns {HTMLButtonElement}
 */
function moreButton(show) {
  const button = element("button", { className: "more", hidden: true }, "Show more rows");

  button.addEventListener("click", () => {
    button.value = String(Number(button.value) + MORE_ROWS);
    show();
  });
  return button;
}

/**
 * @param {HTMLTableRowElement[]} rows
 * @param {{column: number, sign: number, numeric: boolean}} order
 * @returns {HTMLTableRowElement[]}
 */
function sortRows(rows, { column, sign, numeric }) {
  const collator = new Intl.Collator("en", { numeric: true });
  const keyed = rows.map((row) => {
    const text = row.cells[column].dataset.v ?? row.cells[column].textContent ?? "";
    return { row, text, number: parseFloat(text.replaceAll(",", "")) || 0 };
  });

  keyed.sort((a, b) => {
    if (a.text === "" || b.text === "") {
      return Number(a.text === "") - Number(b.text === ""); // unknown goes last either way
    }
    return sign * (numeric ? a.number - b.number : collator.compare(a.text, b.text));
  });
  return keyed.map(({ row }) => row);
}

/**
 * @param {HTMLTableElement} table
 * @param {string} suffix which tells its keys in the view from those of other tables
 * @returns {void}
 */
function enhanceTable(table, suffix) {
  const written = Array.from(table.tBodies[0].rows);
  const input = element("input", { type: "search", placeholder: "Filter rows", ariaLabel: "Filter rows", autocomplete: "off" });
  const count = element("span", { className: "note", role: "status" });
  const more = moreButton(showRows);
  let rows = written;

  /** @returns {void} */
  function showRows() {
    const matches = matcher(input.value);
    const limit = Number(more.value);
    let found = 0;

    for (const row of rows) {
      const fits = input.value === "" ||
        matches(fold(Array.from(row.cells, (cell) => `${cell.textContent} ${cell.title}`).join(" ")));
      row.hidden = !fits || ++found > limit;
    }
    more.hidden = found <= limit;
    count.textContent = `${found.toLocaleString("en")} of ${rows.length.toLocaleString("en")} rows` +
      (more.hidden ? "" : `; the first ${limit.toLocaleString("en")} are shown`);
  }

  if (written.length >= MIN_ROWS_TO_FILTER || table.closest("[data-view]") !== null) {
    input.addEventListener("input", () => setView({ [`filter${suffix}`]: input.value }));
    table.parentElement?.before(element("div", { className: "filter" }, input, count));
    table.parentElement?.after(more);
  }
  addSorting(table, `sort${suffix}`);
  onView([`sort${suffix}`, `filter${suffix}`], () => {
    const order = readOrder(table, view(`sort${suffix}`));

    if (order !== null || rows !== written) {
      rows = order === null ? written : sortRows(written, order);
      table.tBodies[0].replaceChildren();
      rows.forEach((row) => table.tBodies[0].append(row));
    }
    input.value = view(`filter${suffix}`);
    more.value = String(ROWS_AT_FIRST);
    showRows();
  });
}

/**
 * @param {HTMLTableElement} table
 * @param {number} index on the page
 * @returns {void}
 */
function prepareTable(table, index) {
  labelCells(table);
  if ((table.tBodies[0].rows.length > 1 || table.closest("[data-view]") !== null) && !table.classList.contains("unsorted")) {
    // A table that links lead to has a name.
    const name = table.closest("[data-view]")?.getAttribute("data-view");
    enhanceTable(table, name ?? (index === 0 ? "" : String(index + 1)));
  }
}

// A class can have a thousand tables. The later ones wait until they are nearly in sight.
onReady(() => {
  const tables = Array.from(document.querySelectorAll("table"));
  const watcher = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting && target instanceof HTMLElement) {
        watcher.unobserve(target);
        waiting.get(target)?.forEach((index) => prepareTable(tables[index], index));
      }
    }
  }, { rootMargin: "100%" });
  /** @type {Map<HTMLElement, number[]>} */
  const waiting = new Map();

  tables.forEach((table, index) => {
    const section = index < TABLES_AT_FIRST ? null : table.closest("section");
    if (section === null) {
      prepareTable(table, index);
    } else {
      waiting.set(section, [...waiting.get(section) ?? [], index]);
      watcher.observe(section);
    }
  });
});
