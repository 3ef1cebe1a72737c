// Turns the marks of a timeline into a value for each bin of the range that is in view.
/* exported unpackMarks, attemptsOfSummary, attemptsOfList, listLanes, findLane, addUpAttempts, addUpAmounts, followReadings */

const MAX_LANES = 16; // the last takes all further threads
// A reading stands for the time until the next one, if that comes this soon.
const READING_HOLDS_US = 1e6;

/**
 * As site/jit-timeline.c writes it. Each mark is five numbers: start, length, amount, count and kind.
 * @typedef {{cell_us: number, marks: (number | null)[]}} PackedMarks
 */

/**
 * One or more events, in order of time. An unknown amount is NaN.
 * @typedef {object} Marks
 * @property {number} cellUs events that are closer than this may have been merged
 * @property {Float64Array} from
 * @property {Float64Array} to
 * @property {Float64Array} amount
 * @property {Float64Array} count
 * @property {Float64Array} kind
 */

/** @typedef {{level: string, thread: number | null, remote: boolean}} Kind */

/**
 * Marks whose amount is the time spent compiling. In a list, `rows` leads from a mark to its compile.
 * @typedef {Marks & {kinds: Record<number, Kind>, rows?: Int32Array}} Attempts
 */

/** @typedef {{from: number, width: number, n: number}} Bins */

/**
 * @param {PackedMarks} packed
 * @returns {Marks}
 */
function unpackMarks({ cell_us, marks }) {
  /** @type {(field: number) => Float64Array} */
  const column = (field) => Float64Array.from({ length: marks.length / 5 }, (_, i) => marks[5 * i + field] ?? NaN);
  const from = column(0);

  return { cellUs: cell_us, from, to: column(1).map((length, i) => from[i] + length), amount: column(2), count: column(3), kind: column(4) };
}

/**
 * The log's clock ticks in steps of several milliseconds, so a thread seems to start many compiles at once.
 * @param {Attempts} attempts
 * @returns {Attempts} the same, with each starting when its thread is free
 */
function lineUp(attempts) {
  const { from, to, amount, count, kind, kinds, cellUs } = attempts;
  /** @type {Map<number, number>} */
  const busyUntil = new Map();

  for (let i = 0; i < from.length; i++) {
    const { thread } = kinds[kind[i]];

    if (thread === null || Number.isNaN(amount[i])) {
      continue;
    }
    // Marks that were merged over a stretch of time do overlap.
    if (cellUs === 1 || count[i] === 1) {
      from[i] = Math.max(from[i], busyUntil.get(thread) ?? 0);
      busyUntil.set(thread, from[i] + amount[i]);
    }
    to[i] = Math.max(to[i], from[i] + amount[i]);
  }
  return attempts;
}

/**
 * @param {PackedMarks} packed
 * @param {Record<number, Kind>} kinds
 * @returns {Attempts}
 */
function attemptsOfSummary(packed, kinds) {
  const marks = unpackMarks(packed);
  const order = Int32Array.from(marks.from.keys()).sort((a, b) => marks.from[a] - marks.from[b] || marks.to[a] - marks.to[b]);
  /** @type {(column: Float64Array) => Float64Array} */
  const sorted = (column) => Float64Array.from(order, (i) => column[i]);

  return lineUp({
    cellUs: marks.cellUs,
    kinds,
    from: sorted(marks.from),
    to: sorted(marks.to),
    amount: sorted(marks.amount),
    count: sorted(marks.count),
    kind: sorted(marks.kind),
  });
}

/**
 * @param {Compiles} list
 * @returns {Attempts}
 */
function attemptsOfList(list) {
  const starts = Float64Array.from(list.start_us, (us) => us ?? NaN);
  const rows = Int32Array.from(starts.keys()).filter((row) => starts[row] >= 0)
    .sort((a, b) => starts[a] - starts[b] || list.line[a] - list.line[b]);
  const [from, to, amount, kind] = Array.from({ length: 4 }, () => new Float64Array(rows.length));
  const nWords = list.words.length;
  /** @type {Map<number, number>} */
  const numbers = new Map();
  /** @type {Kind[]} */
  const kinds = [];

  rows.forEach((row, i) => {
    const thread = list.thread[row], result = list.words[list.result[row]][0];
    const word = result === "ok" ? list.level[row] : list.result[row];
    const remote = list.words[list.origin[row]][0] === "remote";
    const key = (((thread ?? -1) + 1) * nWords + word) * 2 + Number(remote);

    if (!numbers.has(key)) {
      const level = result === "ok" || result === "unfinished" ? list.words[word][0] || "other" : "failed";
      numbers.set(key, kinds.push({ level, thread, remote }) - 1);
    }
    from[i] = starts[row];
    amount[i] = list.duration_us[row] ?? NaN;
    to[i] = from[i] + (amount[i] || 0);
    kind[i] = numbers.get(key) ?? 0;
  });
  return lineUp({ cellUs: 1, kinds, rows, from, to, amount, kind, count: new Float64Array(rows.length).fill(1) });
}

/**
 * @param {Attempts} attempts
 * @returns {(number | null)[]} the threads that get a lane, in order
 */
function listLanes({ kinds, kind, amount }) {
  return [...new Set(Array.from(kind.filter((_, i) => amount[i] >= 0), (number) => kinds[number].thread))]
    .sort((a, b) => (a ?? Infinity) - (b ?? Infinity)).slice(0, MAX_LANES);
}

/**
 * @param {(number | null)[]} lanes
 * @param {number | null} thread
 * @returns {number}
 */
function findLane(lanes, thread) {
  return lanes.includes(thread) ? lanes.indexOf(thread) : lanes.length - 1;
}

/**
 * Adds an amount to the bins, evenly over its time.
 * @param {Float64Array} sums
 * @param {number} left in bins
 * @param {number} right
 * @param {number} amount
 * @returns {void}
 */
function spread(sums, left, right, amount) {
  for (let bin = Math.max(Math.floor(left), 0); bin <= right && bin < sums.length; bin++) {
    sums[bin] += left === right ? amount : amount * (Math.min(right, bin + 1) - Math.max(left, bin)) / (right - left);
  }
}

/**
 * For each bin, the attempts of one kind that started in it, and the share of it that they were under way.
 * @typedef {Kind & {lane: number, started: Float64Array, busy: Float64Array}} KindInView
 */

/**
 * @param {Attempts} attempts
 * @param {(number | null)[]} lanes
 * @param {Bins} bins
 * @returns {KindInView[]}
 */
function addUpAttempts(attempts, lanes, { from: origin, width, n }) {
  const { from, to, amount, count, kind } = attempts;
  const end = origin + n * width;
  /** @type {KindInView[]} */
  const sums = [];
  /** @type {(known: Kind) => KindInView} */
  const begin = (known) => ({ ...known, lane: findLane(lanes, known.thread), started: new Float64Array(n), busy: new Float64Array(n) });

  for (let i = 0; i < from.length; i++) {
    if (to[i] < origin || from[i] >= end) {
      continue;
    }
    const { started, busy } = sums[kind[i]] ??= begin(attempts.kinds[kind[i]]);
    const left = (from[i] - origin) / width, right = (to[i] - origin) / width;

    spread(started, left, count[i] > 1 ? right : left, count[i]);
    if (amount[i] > 0) {
      spread(busy, left, right, amount[i] / width);
    }
  }
  return Object.values(sums);
}

/**
 * @param {Marks} marks
 * @param {Bins} bins
 * @param {boolean} isRunning whether a bin includes all before it
 * @returns {Float64Array}
 */
function addUpAmounts({ from, to, amount }, { from: origin, width, n }, isRunning) {
  const sums = new Float64Array(n);

  from.forEach((us, i) => {
    const [left, right] = [us, to[i]].map((edge) => Math.max((edge - origin) / width, isRunning ? 0 : -Infinity));

    spread(sums, left, right, amount[i]);
  });
  for (let bin = 1; isRunning && bin < n; bin++) {
    sums[bin] += sums[bin - 1];
  }
  return sums;
}

/**
 * @param {Marks} marks
 * @param {Bins} bins
 * @param {(a: number, b: number) => number} choose one of two readings in a bin
 * @returns {Float64Array} NaN where the log does not tell
 */
function followReadings({ from, to, amount }, { from: origin, width, n }, choose) {
  const values = new Float64Array(n).fill(NaN);

  from.forEach((us, i) => {
    const until = from[i + 1] - to[i] <= READING_HOLDS_US ? Math.max(from[i + 1] - 1, to[i]) : to[i];
    const last = Math.min(Math.floor((until - origin) / width), n - 1);

    for (let bin = Math.max(Math.floor((us - origin) / width), 0); bin <= last; bin++) {
      values[bin] = Number.isNaN(values[bin]) ? amount[i] : choose(values[bin], amount[i]);
    }
  });
  return values;
}
