// Turns the mouse, fingers and keys into moves of the timeline.
/* exported addGestures, addScrollBar */

const LEAST_DRAG_PIXELS = 4;
const KEY_PAN_SHARE = 0.2;
const KEY_ZOOM = 2;
const WHEEL_PIXELS_TO_DOUBLE = 120;

/**
 * Places are pixels from the window's left edge.
 * @typedef {object} Moves
 * @property {(pixels: number) => void} pan
 * @property {(factor: number, x?: number) => void} zoom above 1 is closer; about the middle, unless `x` is given
 * @property {() => void} reset
 * @property {(x?: number, y?: number) => void} point at the middle, unless `x` is given
 * @property {() => void} leave
 * @property {(fromX: number, toX: number) => void} stretch a range that is still being chosen
 * @property {(fromX: number, toX: number, zooms: boolean) => void} choose
 */

/**
 * A mouse drags out a range, or pans with Shift. A finger pans, and two zoom.
 * @param {HTMLElement} plot
 * @param {Moves} moves
 * @returns {void}
 */
function addPointers(plot, moves) {
  /** @type {Map<number, number>} */
  const pressed = new Map();
  let startX = 0, hasMoved = false, pans = false;

  plot.addEventListener("pointerdown", (event) => {
    if (event.button > 1 || (event.target instanceof Element && event.target.closest("a") !== null)) {
      return;
    }
    hasMoved = pressed.size > 0;
    pans = event.pointerType === "touch" || event.shiftKey || event.button === 1;
    pressed.set(event.pointerId, startX = event.clientX);
    plot.setPointerCapture(event.pointerId);
  });
  plot.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const before = pressed.get(pointerId), other = [...pressed].find(([id]) => id !== pointerId)?.[1];

    hasMoved ||= before !== undefined && Math.abs(clientX - startX) >= LEAST_DRAG_PIXELS;
    if (before !== undefined && hasMoved) {
      /** @type {(x: number) => number} */
      const apart = (x) => Math.max(Math.abs(x - Number(other)), 5 * LEAST_DRAG_PIXELS);

      pressed.set(pointerId, clientX);
      if (other !== undefined) {
        moves.zoom(apart(clientX) / apart(before), other);
      } else if (pans) {
        moves.pan(before - clientX);
      } else {
        moves.stretch(startX, clientX);
      }
    }
    moves.point(clientX, clientY);
  });
  plot.addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
    if (!pressed.delete(pointerId)) {
      return;
    }
    if (!hasMoved) {
      moves.choose(clientX - LEAST_DRAG_PIXELS, clientX + LEAST_DRAG_PIXELS, false);
      moves.point(clientX, clientY);
    } else if (!pans) {
      moves.choose(startX, clientX, true);
    }
  });
  plot.addEventListener("pointercancel", ({ pointerId }) => pressed.delete(pointerId));
  // What a finger pointed at stays read out after it has lifted.
  plot.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || moves.leave());
}

/**
 * @param {HTMLElement} plot
 * @param {Moves} moves
 * @returns {void}
 */
function addGestures(plot, moves) {
  const step = () => KEY_PAN_SHARE * plot.clientWidth;
  /** @type {[keys: string[], move: () => void][]} */
  const keys = [
    [["+", "=", "w"], () => moves.zoom(KEY_ZOOM)],
    [["-", "s"], () => moves.zoom(1 / KEY_ZOOM)],
    [["ArrowLeft", "a"], () => moves.pan(-step())],
    [["ArrowRight", "d"], () => moves.pan(step())],
    [["0", "Home"], moves.reset],
    [["Enter"], () => moves.choose(-Infinity, Infinity, false)],
  ];

  addPointers(plot, moves);
  // The wheel alone is left to scroll the page. A touchpad's pinch comes as the wheel with Ctrl.
  plot.addEventListener("wheel", (event) => {
    if (event.ctrlKey || event.metaKey) {
      moves.zoom(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), event.clientX);
    } else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      moves.pan(event.deltaX || event.deltaY);
    } else {
      return;
    }
    event.preventDefault();
  }, { passive: false });
  plot.addEventListener("keydown", (event) => {
    const move = keys.find(([names]) => names.includes(event.key))?.[1];

    if (move !== undefined && event.target === plot && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      move();
      moves.point();
    }
  });
}

/**
 * @param {HTMLElement} bar whose child shows which part of the log is in view
 * @param {(share: number) => void} centre the view on that share of the log
 * @returns {void}
 */
function addScrollBar(bar, centre) {
  /** @type {(event: PointerEvent) => void} */
  const follow = ({ pointerId, clientX }) => {
    if (bar.hasPointerCapture(pointerId)) {
      centre((clientX - bar.getBoundingClientRect().left) / bar.clientWidth);
    }
  };

  bar.addEventListener("pointerdown", (event) => {
    bar.setPointerCapture(event.pointerId);
    follow(event);
  });
  bar.addEventListener("pointermove", follow);
}
