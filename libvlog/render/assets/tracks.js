// The tracks of the timeline: what each draws, and what it reads out.
/* global asCount, asDuration, asBytes, asClock, roundStep, unpackMarks, findLane, addUpAmounts, followReadings */
/* exported GUTTER_PIXELS, listTracks, hatch */

const GUTTER_PIXELS = 64;
const LANE_PIXELS = 18;
const NAMED_COMPILE_PIXELS = 4;
const LAST_BIN_PIXELS = 4;
const PIXELS_PER_LETTER = 6.7;

/** @typedef {string | CanvasPattern} Paint */

/**
 * All that a track needs to draw the range in view.
 * @typedef {object} Scene
 * @property {CanvasRenderingContext2D} pen
 * @property {number} width of the canvas
 * @property {(us: number) => number} x
 * @property {Bins} bins
 * @property {(number | null)[]} lanes
 * @property {KindInView[]} kinds
 * @property {number} cellUs of the attempts: above 1, they were merged
 * @property {{compiles: Compiles, attempts: Attempts} | null} list once it is loaded
 * @property {Map<string, Paint>} levels in the order of the legend
 * @property {Record<"muted" | "line" | "panel" | "plain" | "remote" | "unknown", Paint>} paints
 */

/**
 * `draw` returns what the track reads out for a bin, given the pointer's time and its height in the track.
 * @typedef {{title: (scene: Scene) => string, height: number, draw: (scene: Scene) => Readout}} Track
 * @typedef {(bin: number, us: number, y: number) => string} Readout
 * @typedef {{name: string, paint: Paint, values: Float64Array}} Layer
 */

/**
 * @param {string} colour
 * @returns {Paint} slanting stripes
 */
function hatch(colour) {
  const tile = Object.assign(document.createElement("canvas"), { width: 5, height: 5 });
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));

  pen.fillStyle = colour;
  for (let i = 0; i < 5; i++) {
    pen.fillRect(i, 4 - i, 2, 1);
  }
  return pen.createPattern(tile, "repeat") ?? colour;
}

/**
 * @param {Scene} scene
 * @param {number} from
 * @param {number} to
 * @param {number} top
 * @param {number} height
 * @returns {void}
 */
function fillSpan({ pen, x, width }, from, to, top, height) {
  const left = Math.max(Math.round(x(from)), GUTTER_PIXELS), right = Math.min(Math.round(x(to)), width);
  // A log's last moment often matters most, and may be thinner than a pixel.
  const size = Math.max(right - left, right === width ? LAST_BIN_PIXELS : 1);

  if (left <= width && right >= GUTTER_PIXELS) {
    pen.fillRect(Math.min(left, width - size), top, size, height);
  }
}

/** @type {(scene: Scene, bin: number, top: number, height: number) => void} */
const fillBin = (scene, bin, top, height) =>
  fillSpan(scene, scene.bins.from + bin * scene.bins.width, scene.bins.from + (bin + 1) * scene.bins.width, top, height);

/**
 * @param {Scene} scene
 * @param {string} text
 * @param {number} y
 * @returns {void}
 */
function writeInGutter({ pen, paints }, text, y) {
  pen.fillStyle = paints.muted;
  pen.fillText(text, GUTTER_PIXELS - 6 - pen.measureText(text).width, y);
}

/**
 * Stacks the layers, to a scale that suits the range in view. A bin that is NaN is unknown.
 * @param {Scene} scene
 * @param {number} height
 * @param {Layer[]} layers
 * @param {(value: number) => string} spell
 * @returns {void}
 */
function drawBars(scene, height, layers, spell) {
  const { pen, bins, paints } = scene;
  const totals = Array.from({ length: bins.n }, (_, bin) => layers.reduce((sum, { values }) => sum + values[bin], 0));
  const largest = Math.max(...totals.map((total) => total || 0), 1);
  const top = spell === asBytes ? 2 ** Math.ceil(Math.log2(largest)) : roundStep(largest / 4.01) * Math.ceil(largest / roundStep(largest / 4.01) - 0.01);

  pen.fillStyle = paints.line;
  pen.fillRect(GUTTER_PIXELS, 0, scene.width, 1);
  pen.fillRect(GUTTER_PIXELS, height - 1, scene.width, 1);
  writeInGutter(scene, spell(top).replace(/\.0+ /, " "), 9);
  writeInGutter(scene, "0", height - 1);
  totals.forEach((total, bin) => {
    let floor = height;

    if (Number.isNaN(total)) {
      pen.fillStyle = paints.unknown;
      fillBin(scene, bin, 0, height);
    }
    for (const { paint, values } of layers) {
      if (values[bin] > 0) {
        const size = Math.max(height * values[bin] / top, total === values[bin] ? 1.5 : 0);
        pen.fillStyle = paint;
        fillBin(scene, bin, floor -= size, size);
      }
    }
  });
}

/**
 * @param {Scene} scene
 * @param {Map<string, Paint>} names of the layers
 * @param {(kind: KindInView) => string} nameOf
 * @param {"started" | "busy"} figure
 * @param {number} scale
 * @returns {Layer[]}
 */
function addUpLayers({ kinds, bins }, names, nameOf, figure, scale) {
  return Array.from(names, ([name, paint]) => {
    const values = new Float64Array(bins.n);

    for (const kind of kinds.filter((other) => nameOf(other) === name)) {
      kind[figure].forEach((value, bin) => values[bin] += scale * value);
    }
    return { name, paint, values };
  });
}

/**
 * @param {Layer[]} layers
 * @param {number} bin
 * @param {(value: number) => string} spell
 * @returns {string} the largest first; empty if there is nothing
 */
function readLayers(layers, bin, spell) {
  return layers.filter(({ values }) => values[bin] > 0).sort((a, b) => b.values[bin] - a.values[bin])
    .map(({ name, values }) => `${name}: ${spell(values[bin]).replace(/^0$/, "<1")}`).join(", ");
}

/** @type {(percent: number) => string} */
const asPercent = (percent) => percent > 0 && percent < 1 ? "<1%" : `${asCount(percent)}%`;

/** @type {(scene: Scene, cellUs: number) => string} */
const admitDetail = ({ bins }, cellUs) => cellUs > 4 * bins.width ? " (summarized)" : "";

/** @type {(scene: Scene) => string} */
const eachBin = ({ bins }) => `in each ${bins.width < 1e6 ? asDuration(bins.width).replace(/\.0+ /, " ") : asClock(bins.width, bins.width)}`;

/**
 * @param {(scene: Scene) => string} title
 * @param {number} height
 * @param {(scene: Scene) => Layer[]} layersOf
 * @param {(value: number) => string} spell
 * @param {string} nothing what an empty bin reads
 * @returns {Track}
 */
function stackedTrack(title, height, layersOf, spell, nothing) {
  return {
    title: (scene) => title(scene) + admitDetail(scene, scene.cellUs),
    height,
    draw: (scene) => {
      const layers = layersOf(scene);

      drawBars(scene, height, layers, spell);
      return (bin) => readLayers(layers, bin, spell).replace(/^(?=.)/, scene.cellUs > 1 ? "about " : "") || nothing;
    },
  };
}

/**
 * @param {(scene: Scene) => string} title
 * @param {(bins: Bins) => Float64Array} valuesOf
 * @param {(value: number) => string} spell
 * @param {Marks} marks
 * @returns {Track}
 */
function plainTrack(title, valuesOf, spell, { to, amount, cellUs }) {
  const height = 36;

  return {
    title: (scene) => title(scene) + admitDetail(scene, cellUs),
    height,
    draw: (scene) => {
      const values = valuesOf(scene.bins);

      drawBars(scene, height, [{ name: "", paint: scene.paints.plain, values }], spell);
      return (bin, us) => {
        const last = to.filter((end) => end <= us).length - 1;

        return !Number.isNaN(values[bin]) ? `${cellUs > 1 ? "about " : ""}${spell(values[bin])}`
          : `not logged${last < 0 ? "" : `; it was ${spell(amount[last])} at ${asClock(to[last], 1000)}`}`;
      };
    },
  };
}

/**
 * Draws the compiles that are wide enough to be told apart, and returns them.
 * @param {Scene} scene
 * @returns {{lane: number, from: number, to: number, words: string}[]}
 */
function drawNamedCompiles(scene) {
  const { pen, x, bins, lanes, list, width } = scene;
  const leastUs = NAMED_COMPILE_PIXELS / (x(1) - x(0)), end = bins.from + bins.n * bins.width;
  const drawn = [];

  if (list === null) {
    return [];
  }
  const { compiles, attempts: { from, to, kind, kinds, rows = [] } } = list;

  for (let i = 0; i < from.length; i++) {
    if (to[i] < bins.from || from[i] > end || (to[i] - from[i] < leastUs && kinds[kind[i]].level !== "unfinished")) {
      continue;
    }
    const { level, thread } = kinds[kind[i]];
    const lane = findLane(lanes, thread), top = lane * LANE_PIXELS;
    const name = compiles.methods[compiles.method[rows[i]]][0].replace(/(?<=.)\(.*/, "");
    const left = Math.max(x(from[i]), GUTTER_PIXELS) + 4;
    const label = name.replace(/.*\/|^.*\.(?=[^.]*::)/, "").slice(0, Math.max((Math.min(x(to[i]), width) - left - 4) / PIXELS_PER_LETTER, 0));

    pen.fillStyle = scene.paints.panel;
    fillSpan(scene, from[i], to[i], top, LANE_PIXELS - 1);
    pen.fillStyle = scene.levels.get(level) ?? scene.paints.plain;
    fillSpan(scene, from[i], Math.max(to[i] - leastUs / NAMED_COMPILE_PIXELS, from[i] + 0.75 * leastUs), top, LANE_PIXELS - 1);
    if (label.length >= Math.min(name.length, 10)) {
      pen.fillStyle = scene.paints.panel;
      pen.fillRect(left - 2, top + 2, pen.measureText(label).width + 4, LANE_PIXELS - 5);
      pen.fillStyle = scene.paints.muted;
      pen.fillText(label, left, top + LANE_PIXELS - 6);
    }
    drawn.push({ lane, from: from[i], to: to[i], words: `${name}, ${level}, ${asDuration(to[i] - from[i])}` });
  }
  return drawn;
}

/**
 * @param {number} nLanes
 * @returns {Track}
 */
function threadsTrack(nLanes) {
  return {
    title: (scene) => `Compile threads${admitDetail(scene, scene.cellUs)}`,
    height: nLanes * LANE_PIXELS,
    draw: (scene) => {
      const busy = scene.lanes.map((thread, lane) => {
        const own = scene.kinds.filter((kind) => kind.lane === lane && kind.busy.some(Boolean));
        const isShared = own.some((kind) => kind.thread !== thread);

        writeInGutter(scene, isShared ? "others" : String(thread ?? "unknown"), (lane + 1) * LANE_PIXELS - 6);
        return Array.from({ length: scene.bins.n }, (_, bin) => {
          const share = Math.min(own.reduce((sum, kind) => sum + kind.busy[bin], 0), 1);

          if (share > 0) {
            const { level } = own.reduce((most, kind) => kind.busy[bin] > most.busy[bin] ? kind : most);
            const size = Math.max(share * (LANE_PIXELS - 1), 1.5);
            scene.pen.fillStyle = scene.levels.get(level) ?? scene.paints.plain;
            fillBin(scene, bin, (lane + 1) * LANE_PIXELS - 1 - size, size);
          }
          return share;
        });
      });
      const named = drawNamedCompiles(scene);

      return (bin, us, y) => {
        const here = named.filter(({ from, to }) => from <= us && us <= to);
        const nBusy = busy.filter((shares) => shares[bin] > 0).length;

        return (here.find(({ lane }) => lane === Math.floor(y / LANE_PIXELS)) ?? here[0])?.words ?? `${nBusy} of ${nLanes} at work`;
      };
    },
  };
}

/**
 * Those for which the log has figures.
 * @param {TimelineData} data
 * @param {number} nLanes
 * @returns {Track[]}
 */
function listTracks(data, nLanes) {
  const [traps, queue, cpu, cache, code] = [data.deoptimizations, data.queue, data.cpu, data.cache, data.code].map(unpackMarks);
  const isTimed = nLanes > 0;
  const [compiles, none] = data.complete ? ["Compiles", "none"] : ["Recorded compiles", "none recorded"];
  /** @type {(figure: "started" | "busy", scale: number) => (scene: Scene) => Layer[]} */
  const byLevel = (figure, scale) => (scene) => addUpLayers(scene, scene.levels, ({ level }) => level, figure, scale);
  /** @type {(scene: Scene) => Layer[]} */
  const byOrigin = (scene) => addUpLayers(scene, new Map([["on the server", scene.paints.remote], ["in this JVM", scene.paints.plain]]),
    ({ remote }) => remote ? "on the server" : "in this JVM", "started", 1);
  /** @type {(title: string, marks: Marks, choose: typeof Math.max, spell: (value: number) => string) => Track | false} */
  const readings = (title, marks, choose, spell) =>
    marks.from.length > 0 && plainTrack(() => title, (bins) => followReadings(marks, bins, choose), spell, marks);

  return [
    isTimed && stackedTrack(() => `${data.complete ? "Compiling" : "Recorded compiling"}, where 100% is one thread`, 90, byLevel("busy", 100), asPercent, none),
    data.attempts.marks.length > 0 && stackedTrack((scene) => `${compiles} started ${eachBin(scene)}`, isTimed ? 50 : 110, byLevel("started", 1), asCount, none),
    Object.values(data.kinds).some(({ remote }) => remote) &&
      stackedTrack(() => "The same, on the JITServer (purple) and in this JVM", 36, byOrigin, asCount, none),
    isTimed && threadsTrack(nLanes),
    traps.from.length > 0 &&
      plainTrack((scene) => `Traps, and code thrown away, ${eachBin(scene)}`, (bins) => addUpAmounts(traps, bins, false), asCount, traps),
    readings("Methods in the compile queue", queue, Math.max, asCount),
    readings("JVM CPU use, where 100% is one core", cpu, Math.max, asPercent),
    readings("Free space in the code cache", cache, Math.min, asBytes),
    data.complete && code.from.length > 0 && plainTrack(() => "Code emitted so far", (bins) => addUpAmounts(code, bins, true), asBytes, code),
  ].filter((track) => track !== false);
}
