// What the other scripts share. They are joined into one, and add to pages that read without them.
/* exported ROWS_AT_FIRST, element, fold, matcher, loadData, view, setView, onView, onReady */
"use strict";

const ROWS_AT_FIRST = 100;

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Lets java.util.Map.get find java/util/Map.get and java.util.Map::get.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text.toLowerCase().replace(/\/|::|#/g, ".");
}

/**
 * @param {string} query
 * @returns {(folded: string) => boolean} whether a text holds every word of the query; if that is in quotes, whole and in order
 */
function matcher(query) {
  const words = fold(query).split(/\s+/);
  const phrase = /^"(.*)"$/.exec(words.join(" "))?.[1];

  if (phrase !== undefined) {
    return (folded) => ` ${folded} `.replace(/\s+/g, " ").includes(` ${phrase} `);
  }
  return (folded) => words.every((word) => folded.includes(word));
}

/**
 * Data comes as a script, because a page opened from a file may not fetch.
 * @param {string} file
 * @param {string} variable which the script sets
 * @returns {Promise<unknown>}
 */
function loadData(file, variable) {
  return new Promise((resolve, reject) => {
    const onload = () => resolve(Reflect.get(window, variable));
    document.head.append(element("script", { src: file, onload, onerror: reject }));
  });
}

/**
 * All that the reader has chosen is in the URL, so that Back restores it and it can be sent on.
 * @param {string} key
 * @returns {string} empty if nothing is chosen
 */
function view(key) {
  return new URLSearchParams(location.search).get(key) ?? "";
}

/**
 * @param {Record<string, string>} changes where an empty value drops its key
 * @param {boolean} isStep whether Back should undo it
 * @returns {void}
 */
function setView(changes, isStep = false) {
  const url = new URL(location.href);

  for (const [key, value] of Object.entries(changes)) {
    if (value === "") {
      url.searchParams.delete(key);
    } else {
      url.searchParams.set(key, value);
    }
  }
  history[isStep ? "pushState" : "replaceState"](null, "", url);
  window.dispatchEvent(new Event("viewchange"));
}

/**
 * Calls `show` now, and whenever one of the keys has changed.
 * @param {string[]} keys
 * @param {() => unknown} show
 * @returns {void}
 */
function onView(keys, show) {
  let shown = "";
  const update = () => {
    const wanted = JSON.stringify(keys.map(view));
    if (wanted !== shown) {
      shown = wanted;
      show();
    }
  };

  window.addEventListener("viewchange", update);
  window.addEventListener("popstate", update);
  update();
}

/**
 * @param {() => void} start
 * @returns {void}
 */
function onReady(start) {
  document.addEventListener("DOMContentLoaded", start);
}

/** @returns {void} */
function openTarget() {
  const target = document.getElementById(location.hash.slice(1));

  for (let details = target?.closest("details"); details; details = details.parentElement?.closest("details")) {
    details.open = true;
  }
}

/**
 * A link to another view of this page needs no reload.
 * @param {MouseEvent} event
 * @returns {void}
 */
function followViewLink(event) {
  const link = event.target instanceof Element ? event.target.closest("[href^='?'], [data-href]") : null;

  if (link !== null && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    history.pushState(null, "", link.getAttribute("href") ?? link.getAttribute("data-href"));
    window.dispatchEvent(new Event("viewchange"));

    const target = document.getElementById(location.hash.slice(1));
    target?.scrollIntoView();
    target?.focus({ preventScroll: true });
  }
}

onReady(openTarget);
window.addEventListener("hashchange", openTarget);
document.addEventListener("click", followViewLink);
