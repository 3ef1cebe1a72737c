// Spells the numbers that scripts show, as the pages spell theirs.
/* exported US_PER_S, asCount, asDuration, asBytes, asClock, roundStep, roundTime */

const US_PER_S = 1e6;

/** @type {[seconds: number, name: string][]} */
const LONG_UNITS = [[86400, "d"], [3600, "h"], [60, "min"]];
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200];

/**
 * @param {number} value
 * @param {number} step between units
 * @param {string[]} units
 * @returns {string}
 */
function withUnit(value, step, units) {
  let unit = 0;

  for (; value >= step && unit < units.length - 1; unit++) {
    value /= step;
  }
  return `${value.toFixed(unit === 0 || value >= 100 ? 0 : value >= 10 ? 1 : 2)} ${units[unit]}`;
}

/** @type {(count: number) => string} */
const asCount = (count) => Math.round(count).toLocaleString("en");

/** @type {(us: number) => string} */
const asDuration = (us) => withUnit(us, 1000, ["us", "ms", "s"]);

/** @type {(bytes: number) => string} */
const asBytes = (bytes) => withUnit(bytes, 1024, ["B", "KiB", "MiB", "GiB"]);

/**
 * @param {number} us
 * @param {number} stepUs the least difference that must show
 * @returns {string} such as "0.25 s", "1 min 30 s" or "2 d 6 h"
 */
function asClock(us, stepUs) {
  const decimals = Math.min(Math.max(Math.ceil(Math.log10(US_PER_S / stepUs)), 0), 6);
  const parts = [];
  let seconds = Number((us / US_PER_S).toFixed(decimals));

  for (const [length, name] of LONG_UNITS) {
    if (seconds >= length) {
      parts.push(`${Math.floor(seconds / length)} ${name}`);
      seconds %= length;
    }
  }
  if (seconds > 0 || parts.length === 0) {
    parts.push(`${Number(seconds.toFixed(decimals))} s`);
  }
  return parts.join(" ");
}

/**
 * @param {number} least
 * @returns {number} the first of 1, 2, 5, 10, 20... that is no less
 */
function roundStep(least) {
  const power = 10 ** Math.max(Math.floor(Math.log10(least)), 0);

  return power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10);
}

/**
 * @param {number} leastUs
 * @returns {number} the shortest time that is no less, and is round on a clock
 */
function roundTime(leastUs) {
  const dayUs = LONG_UNITS[0][0] * US_PER_S;
  const seconds = ROUND_SECONDS.find((round) => round * US_PER_S >= leastUs);

  if (leastUs < US_PER_S) {
    return roundStep(leastUs);
  }
  return seconds === undefined ? dayUs * roundStep(leastUs / dayUs) : seconds * US_PER_S;
}
