// The timeline: tracks on one axis, of which the reader chooses the range.
/* global US_PER_S, GUTTER_PIXELS, element, view, setView, onView, onReady, asClock, roundTime, viewRange */
/* global loadCompiles, attemptsOfSummary, attemptsOfList, addUpAttempts, listLanes, listTracks, hatch */
/* global addGestures, addScrollBar */

const BIN_PIXELS = 3;
const LEAST_RANGE_US = 200;
const SAVE_AFTER_MS = 250;
// A longer list of compiles takes a moment to load, so it waits until the reader zooms in.
const QUICK_LIST = 50000;

/** @typedef {[from: number, to: number]} Span */
/** @typedef {{label: string, style: string, href?: string, whole?: Span, spans: Span[]}} Trouble */

/**
 * As site/jit-timeline.c writes it.
 * @typedef {Record<"attempts" | "deoptimizations" | "queue" | "cpu" | "cache" | "code", PackedMarks> & {
 *   whole: Span, complete: boolean, troubles: Trouble[], milestones: [string, number][], kinds: Record<number, Kind>
 * }} TimelineData
 */

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * @param {HTMLElement} box
 * @param {Span} span
 * @param {Span} range which its parent shows
 * @returns {void}
 */
function placeSpan(box, [from, to], [first, last]) {
  box.hidden = to < first || from > last;
  box.style.left = `min(${100 * clamp((from - first) / (last - first), 0, 1)}%, 100% - 4px)`;
  box.style.right = `${100 * clamp((last - to) / (last - first), 0, 1)}%`;
}

/**
 * A row for a finding, or for one kind of milestone.
 * @param {Trouble} trouble
 * @returns {{row: HTMLElement, place: (range: Span) => void}}
 */
function troubleRow({ label, style, href, whole, spans }) {
  const all = whole === undefined ? spans : [whole, ...spans];
  const boxes = all.map((span) => element("span", { className: span === whole ? "whole" : "span" }));
  const name = element("span", { className: "label" }, label);
  const parts = href === undefined ? element("div", {}, ...boxes, name) : element("a", { href, draggable: false }, ...boxes, name);

  return {
    row: element("div", { className: `trouble ${style}` }, parts),
    place: (range) => {
      const shown = all.find(([from, to]) => to >= range[0] && from <= range[1]);
      // The name of one that is out of view waits at the edge.
      const share = clamp(((shown ?? all[0])[0] - range[0]) / (range[1] - range[0]), 0, 1);

      boxes.forEach((box, i) => placeSpan(box, all[i], range));
      name.style.left = `${100 * share}%`;
      name.classList.toggle("before", share > 0.6);
      name.textContent = shown !== undefined ? label : share === 0 ? `← ${label}` : `${label} →`;
    },
  };
}

/**
 * @param {HTMLElement} axis
 * @param {Span} range
 * @returns {void}
 */
function drawAxis(axis, [from, to]) {
  const usPerPixel = (to - from) / Math.max(axis.clientWidth, 1);
  /** @type {(step: number) => number} */
  const pixelsNeeded = (step) => 24 + 7 * asClock(step * Math.floor(to / step) - step, step).length;
  const labels = [];
  let step = roundTime(70 * usPerPixel);

  while (step < pixelsNeeded(step) * usPerPixel) {
    step = roundTime(step + 1);
  }
  for (let us = Math.ceil(from / step) * step; us <= to; us += step) {
    const fits = (to - us) / usPerPixel > 7 * asClock(us, step).length;
    const label = element("span", {}, fits ? asClock(us, step) : "\u00a0");
    label.style.left = `${100 * (us - from) / (to - from)}%`;
    labels.push(label);
  }
  axis.replaceChildren(...labels);
}

/**
 * The style sheet has the colours, which differ in the dark.
 * @param {HTMLElement} figure
 * @returns {Pick<Scene, "levels" | "paints">}
 */
function readPaints(figure) {
  /** @type {(name: string, of?: Element) => string} */
  const colour = (name, of = figure) => getComputedStyle(of).getPropertyValue(`--${name}`);

  return {
    levels: new Map(Array.from(figure.querySelectorAll(".legend .level"), (key) =>
      [key.textContent ?? "", key.matches(".l-failed, .l-unfinished") ? hatch(colour("colour", key)) : colour("colour", key)])),
    paints: { muted: colour("muted"), line: colour("line"), panel: colour("panel"), plain: colour("plain"), remote: colour("remote"), unknown: hatch(colour("line")) },
  };
}

class Timeline {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    /** @type {TimelineData} */
    const data = JSON.parse(figure.querySelector("script")?.textContent ?? "");
    const labels = new Set(data.milestones.map(([label]) => label));
    const [first, last] = data.whole;

    this.figure = figure;
    this.summary = attemptsOfSummary(data.attempts, data.kinds);
    this.lanes = listLanes(this.summary);
    this.nAttempts = this.summary.count.reduce((sum, count) => sum + count, 0);
    /** @type {Span} */
    this.whole = [first < last / 10 ? 0 : first, Math.max(last, ...this.summary.to, first + LEAST_RANGE_US)];
    this.range = this.whole;
    /** @type {Scene["list"]} */
    this.list = null;
    this.isListWanted = false;
    this.colours = readPaints(figure);
    /** @type {Bins} */
    this.bins = { from: 0, width: 1, n: 0 };
    /** @type {{x?: number, y?: number} | null} */
    this.pointer = null;
    this.frame = 0;
    this.saving = 0;
    this.troubles = [...data.troubles, ...Array.from(labels, (label) => ({
      label,
      style: "milestone",
      spans: data.milestones.filter(([other]) => other === label).map(([, us]) => /** @type {Span} */ ([us, us])),
    }))].map(troubleRow);
    this.tracks = listTracks(data, this.lanes.length).map((track) => ({
      track,
      title: element("b", {}),
      readout: element("span", { className: "readout" }),
      canvas: element("canvas", { ariaHidden: "true" }),
      /** @type {Readout} */
      read: () => "",
    }));
    this.axis = element("div", { className: "axis" });
    this.thumb = element("div", {});
    this.chosen = element("div", { className: "range" });
    this.crosshair = element("div", { className: "crosshair", hidden: true });
    this.status = element("span", { className: "readout" });
    this.toList = element("a", { href: "#compiles" }, "To the list");
  }

  /** @returns {void} */
  show() {
    /** @type {(text: string, ariaLabel: string, onclick: () => void) => HTMLButtonElement} */
    const button = (text, ariaLabel, onclick) => element("button", { ariaLabel, onclick }, text);
    const bar = element("div", { className: "scroll-bar" }, this.thumb);
    const plot = element("div", { className: "tracks", role: "group", tabIndex: 0, ariaLabel: "Tracks of the timeline" },
      this.axis, ...this.troubles.map(({ row }) => row),
      ...this.tracks.map(({ title, readout, canvas }) => element("div", { className: "track" }, element("div", {}, title, readout), canvas)),
      element("div", { className: "over" }, this.chosen, this.crosshair));

    this.figure.style.setProperty("--gutter", `${GUTTER_PIXELS}px`);
    this.figure.prepend(element("div", { className: "controls" },
      button("+", "Zoom in", () => this.zoom(2)), button("−", "Zoom out", () => this.zoom(0.5)),
      button("All", "All of the log", () => this.reset()), this.status, this.toList), bar, plot);
    this.figure.append(element("p", { className: "note" },
      `Grey stripes: not logged. ${this.nAttempts > 0 ? "Click or drag to list compiles. " : ""}`,
      "Zoom: Ctrl+wheel, pinch, + −. Pan: Shift+drag, swipe, ← →."));
    this.figure.hidden = false;
    addGestures(plot, this);
    addScrollBar(bar, (share) => this.move(this.whole[0] + share * (this.whole[1] - this.whole[0]) - this.length / 2, this.length));
    new ResizeObserver(() => this.drawSoon()).observe(this.axis);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.colours = readPaints(this.figure);
      this.drawSoon();
    });
    onView(["zoom", "from", "to"], () => this.followView());
    this.draw();
  }

  /** @returns {number} */
  get length() {
    return this.range[1] - this.range[0];
  }

  /**
   * Without a zoom of the reader's own, the chosen range is shown with some time around it.
   * @returns {void}
   */
  followView() {
    const [from, to] = view("zoom").split("-").map((seconds) => parseFloat(seconds) * US_PER_S);
    const [first, last] = viewRange().map((us) => clamp(us, ...this.whole));
    const margin = Math.max((last - first) / 4, 10000);

    clearTimeout(this.saving);
    if (to > from) {
      this.setRange(from, to - from);
    } else {
      this.setRange(first - margin, Math.max(last - first, 0) + 2 * margin);
    }
  }

  /**
   * @param {number} from
   * @param {number} wanted length
   * @returns {void}
   */
  setRange(from, wanted) {
    const [first, last] = this.whole;
    const length = clamp(wanted, LEAST_RANGE_US, last - first), start = clamp(from, first, last - length);

    this.range = /** @type {Span} */ ([start, start + length]);
    this.drawSoon();
  }

  /** @returns {string} the range, for the address */
  get zoomView() {
    return this.range.map((us) => Math.round(us) / US_PER_S).join("-");
  }

  /**
   * A browser limits how often the address may change, so that waits for a pause.
   * @param {number} from
   * @param {number} length
   * @returns {void}
   */
  move(from, length) {
    this.setRange(from, length);
    clearTimeout(this.saving);
    this.saving = setTimeout(() => setView({ zoom: this.zoomView }), SAVE_AFTER_MS);
  }

  /** @type {(x?: number) => number} */
  timeAt(x) {
    const { left, width } = this.axis.getBoundingClientRect();

    return this.range[0] + this.length * (x === undefined ? 0.5 : clamp((x - left) / width, 0, 1));
  }

  /** @type {Moves["pan"]} */
  pan(pixels) {
    this.move(this.range[0] + this.length * pixels / this.axis.clientWidth, this.length);
  }

  /** @type {Moves["zoom"]} */
  zoom(factor, x) {
    const pivot = this.timeAt(x), length = Math.max(this.length / factor, LEAST_RANGE_US);

    this.move(pivot - (pivot - this.range[0]) * length / this.length, length);
  }

  /** @type {Moves["reset"]} */
  reset = () => this.move(0, Infinity);

  /** @type {Moves["stretch"]} */
  stretch(fromX, toX) {
    placeSpan(this.chosen, [this.timeAt(Math.min(fromX, toX)), this.timeAt(Math.max(fromX, toX))], this.range);
  }

  /** @type {Moves["choose"]} */
  choose(fromX, toX, zooms) {
    const from = Math.floor(this.timeAt(Math.min(fromX, toX)) / 1000) / 1000;
    const to = Math.ceil(this.timeAt(Math.max(fromX, toX)) / 1000) / 1000;

    setView({ from: from.toFixed(3), to: to.toFixed(3), zoom: zooms ? "" : this.zoomView }, true);
  }

  /** @type {Moves["point"]} */
  point(x, y) {
    this.pointer = { x, y };
    this.readOut();
  }

  /** @type {Moves["leave"]} */
  leave() {
    this.pointer = null;
    this.readOut();
  }

  /** @returns {void} */
  readOut() {
    const us = this.timeAt(this.pointer?.x), { from, width, n } = this.bins;
    const bin = clamp(Math.floor((us - from) / width), 0, n - 1);
    const ys = this.tracks.map(({ canvas }) => Number(this.pointer?.y) - canvas.getBoundingClientRect().top);
    const stepUs = this.length / 1000;

    placeSpan(this.crosshair, [us, us], this.range);
    this.crosshair.hidden = this.pointer === null;
    this.status.textContent = this.pointer === null
      ? `${asClock(this.range[0], stepUs)} to ${asClock(this.range[1], stepUs)}` : `At ${asClock(us, stepUs)}${us >= 60 * US_PER_S ? ` (${(us / US_PER_S).toFixed(3)} s)` : ""}`;
    this.tracks.forEach(({ readout, read }, i) => readout.textContent = this.pointer === null ? "" : read(bin, us, ys[i]));
  }

  /** @returns {void} */
  drawSoon() {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  /**
   * The summary is quick to draw. The list has each compile, unless the report is a single file of a long log.
   * @param {number} binUs
   * @returns {Attempts}
   */
  chooseAttempts(binUs) {
    const wantsDetail = this.nAttempts <= QUICK_LIST || binUs < 2 * this.summary.cellUs && this.length < (this.whole[1] - this.whole[0]) / 1.5;

    if (wantsDetail && !this.isListWanted && this.nAttempts > 0) {
      this.isListWanted = true;
      loadCompiles().then((compiles) => {
        this.list = { compiles, attempts: attemptsOfList(compiles) };
        this.drawSoon();
      });
    }
    return wantsDetail && this.list !== null && this.list.attempts.from.length >= this.nAttempts ? this.list.attempts : this.summary;
  }

  /** @returns {void} */
  draw() {
    const [from, to] = this.range, pixels = Math.max(this.axis.clientWidth, 1);
    const attempts = this.chooseAttempts(BIN_PIXELS * this.length / pixels);
    const width = roundTime(BIN_PIXELS * this.length / pixels);
    const start = Math.floor(from / width) * width;
    const bins = this.bins = { from: start, width, n: Math.floor((to - start) / width) + 1 };
    const shared = {
      ...this.colours,
      lanes: this.lanes,
      kinds: addUpAttempts(attempts, this.lanes, bins),
      bins,
      list: this.list,
      cellUs: attempts.cellUs,
      width: GUTTER_PIXELS + pixels,
      x: (/** @type {number} */ us) => GUTTER_PIXELS + pixels * (us - from) / (to - from),
    };

    cancelAnimationFrame(this.frame);
    this.frame = 0;
    for (const shown of this.tracks) {
      const { track, canvas, title } = shown;
      const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

      canvas.style.height = `${track.height}px`;
      Object.assign(canvas, { width: shared.width * devicePixelRatio, height: track.height * devicePixelRatio });
      pen.scale(devicePixelRatio, devicePixelRatio);
      pen.font = "11px system-ui, sans-serif";
      title.textContent = track.title({ ...shared, pen });
      shown.read = track.draw({ ...shared, pen });
    }
    drawAxis(this.axis, this.range);
    this.troubles.forEach(({ place }) => place(this.range));
    placeSpan(this.thumb, this.range, this.whole);
    placeSpan(this.chosen, viewRange(), this.range);
    this.chosen.hidden ||= view("from") + view("to") === "";
    // It keeps its room, or the tracks would move under a finger.
    this.toList.style.visibility = view("from") + view("to") !== "" && this.nAttempts > 0 ? "visible" : "hidden";
    this.readOut();
  }
}

onReady(() => {
  const figure = document.querySelector("figure.timeline");

  if (figure instanceof HTMLElement) {
    new Timeline(figure).show();
  }
  // The browser went there before the scripts had filled the page.
  if (location.hash === "#compiles") {
    document.getElementById("compiles")?.scrollIntoView();
  }
});
