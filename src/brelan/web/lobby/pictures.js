// The lobby's cards. They are blank at first, so that the page need not wait for the art.

import { h } from "../lib/dom.js";

/** @param {string[]} faces */
export function laterFan(faces) {
  const blank = h("span", `emblem emblem-${faces.length}`, ...faces.map(() => h("span")));
  requestAnimationFrame(async () => {
    const { fan } = await import("../art/emblem.js");
    blank.replaceChildren(...fan(faces).children);
  });
  return blank;
}
