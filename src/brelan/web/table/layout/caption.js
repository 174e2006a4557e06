// Measures text on the cloth, since fonts differ too much between machines to estimate it.

import { box } from "./plan.js";

/** @import {Box} from "./plan.js" */

const LINE = 14;
const pen = document.createElement("canvas").getContext("2d");
/** @type {Map<string, number>} */
const widths = new Map();

/** @param {string} text */
function width(text) {
  let known = widths.get(text);
  if (known === undefined) {
    if (pen)
      pen.font = '600 12px system-ui, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif';
    // A seat's name is not known here, so it is given a usual length.
    known = pen?.measureText(text.replace(/@\d+/g, "Marian")).width ?? text.length * 8;
    widths.set(text, known);
  }
  return known;
}

/** A caption's size, wrapped between words to fit `room`.
 * @type {(text: string, room: number, padding?: number) => Box} */
export function caption(text, room, padding = 14) {
  if (!text) return box(0, 0, 0, 0);
  const [first, ...rest] = text.split(" ");
  const lines = [first];
  for (const word of rest) {
    const longer = `${lines.at(-1)} ${word}`;
    if (width(longer) + padding > room) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  const wide = Math.min(room, Math.ceil(Math.max(...lines.map(width))) + padding);
  return box(0, 0, wide, lines.length * LINE + 4);
}
