// A browser keeps no page that came from disk, so Back would close its lists and lose the reader's place.
/* global onReady */

/**
 * @typedef {object} Place
 * @property {boolean[]} open for each details element
 * @property {Record<string, [rows: string, scrolled: number]>} tables
 * @property {string} landmark the id of an element in view
 * @property {number} top where in the window that was
 */

/** @returns {[name: string, box: Element, more: HTMLButtonElement | null][]} */
function listTableBoxes() {
  return Array.from(document.querySelectorAll(".table"), (box) => {
    const owner = box.closest("[id]");
    const index = Array.from(owner?.querySelectorAll(owner.id === "main" ? ".table:not(section *)" : ".table") ?? []).indexOf(box);

    return [`${owner?.id} ${index}`, box, box.nextElementSibling instanceof HTMLButtonElement ? box.nextElementSibling : null];
  });
}

/** @returns {void} */
function savePlace() {
  const above = Array.from(document.querySelectorAll("main, main > [id]:not([hidden])"))
    .filter((part) => part.getBoundingClientRect().top < innerHeight / 2);
  const landmark = above.at(-1) ?? document.body;
  /** @type {Place} */
  const place = {
    open: Array.from(document.querySelectorAll("details"), ({ open }) => open),
    tables: Object.fromEntries(listTableBoxes().filter(([, box, more]) => more !== null || box.scrollTop > 0)
      .map(([name, box, more]) => [name, [more?.value ?? "", box.scrollTop]])),
    landmark: landmark.id,
    top: landmark.getBoundingClientRect().top,
  };

  history.replaceState(place, "");
}

/**
 * @param {Place} place
 * @returns {void}
 */
function restorePlace({ open, tables, landmark, top }) {
  document.querySelectorAll("details").forEach((details, i) => details.open = open[i]);
  for (const [name, box, more] of listTableBoxes().filter(([known]) => known in tables)) {
    while (more !== null && !more.hidden && Number(more.value) < Number(tables[name][0])) {
      more.click();
    }
    box.scrollTop = tables[name][1];
  }
  document.getElementById(landmark)?.scrollIntoView();
  scrollBy(0, (document.getElementById(landmark)?.getBoundingClientRect().top ?? top) - top);
}

// Every way of following a link, by key too, ends in a click.
document.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") !== null && savePlace(), true);

onReady(() => {
  const place = history.state;

  if (place?.open !== undefined) {
    history.scrollRestoration = "manual";
    restorePlace(place);
    window.addEventListener("load", () => {
      restorePlace(place);
      history.scrollRestoration = "auto";
    });
    // The list of compiles is filled later.
    window.addEventListener("listfilled", () => history.state?.open !== undefined && restorePlace(place), { once: true });
  }
});
