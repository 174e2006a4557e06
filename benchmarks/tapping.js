// Finds where to tap at the table, for the scripts that drive it from outside.

window.tapping = (() => {
  const table = () => document.querySelector(".card-table");

  /** A point of the node that nothing covers: most of a fanned card lies under the next. */
  function barePoint(node) {
    const box = node.getBoundingClientRect();
    for (const down of box.width ? [0.3, 0.15, 0.5, 0.07, 0.8] : []) {
      for (let across = 0.06; across < 1; across += 0.04) {
        const [x, y] = [box.x + box.width * across, box.y + box.height * down];
        const hits = (by) => node.contains(document.elementFromPoint(x + by, y + by));
        if ([0, -2, 2].every(hits)) return [x, y];
      }
    }
    return null;
  }

  const reachable = (selector) => [...document.querySelectorAll(selector)].filter(barePoint);
  const pointOf = (selector) => reachable(selector).map(barePoint)[0];

  /** The next tap of some legal move. `chance` is from 0 to 1. */
  function next(chance) {
    const [cards, confirm] = [".card.legal:not(.selected)", "[data-confirm]:enabled"];
    const buttons = ".controls [data-move]:not([data-move=resign])";
    const wishes = document.querySelector(".card.selected")
      ? [`.zone.target, .controls .main[data-move], ${confirm}`, ".card.combines", cards, buttons]
      : [confirm, cards, ".cloth .target", buttons, "[data-move=resign]"];
    const nodes = wishes.map(reachable).find((found) => found.length);
    const node = nodes?.[Math.floor(chance * nodes.length)];
    const card = node?.matches(".card");
    return node && { point: barePoint(node), card, button: node.matches(".action-bar *") };
  }

  return {
    next,
    pointOf,
    move: () => Number(table().dataset.move),
    resting: () => ["yours", "account", "over"].find((state) => state === table()?.dataset.state),
    hintButton: () =>
      reachable("button")
        .filter(
          (button) => (button.getAttribute("aria-label") ?? button.textContent).trim() === "Hint",
        )
        .map(barePoint)[0],
  };
})();
