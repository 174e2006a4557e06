// My hand, along the foot of the cloth, in as many rows as it takes for each card to answer a tap.

import { LEAST } from "./forms.js";
import { box, TALL } from "./plan.js";
import { heldBy } from "./seats.js";
import { cardsIn } from "./zones.js";

/** @import {Part, Sketch} from "./sketch.js" */

const ROW = LEAST.tapHigh + 4; // A card that may be played stands a little proud.
const GAP = 9; // Before a card that begins a meld.
const BOW = 0.11;

/** @type {(s: Sketch, room: number) => Part} */
export function hand(s, room) {
  const { position, form, shape } = s;
  const zones = heldBy(position, position.near);
  const cards = cardsIn(zones);
  // It keeps its room when empty, so that the table does not move, unless that room is needed.
  if (!cards.length && !(position.roles.has("hand") && form.dressed)) return null;
  const gaps = cards.filter((card) => card.apart).length * GAP;
  const narrowest = Math.min(form.hand, 40);
  const most = Math.floor((room - gaps - narrowest) / LEAST.tapWide) + 1;
  const rows = Math.max(1, Math.ceil(cards.length / most));
  const each = Math.max(1, Math.ceil(cards.length / rows));
  const w = Math.floor(Math.min(form.hand, room - gaps - (each - 1) * LEAST.tapWide));
  const step = Math.min(Math.max(w * 0.66, LEAST.tapWide), (room - gaps - w) / (each - 1 || 1));
  // A turned card shows a narrower strip, so only a hand with room to spare is fanned.
  const bowed = shape === "wide" && rows === 1 && !gaps && w + step * each < room && step > 34;
  const rise = Math.max(ROW, w * 0.5);
  const tall = (rows > 1 ? w : form.hand) * TALL + (rows - 1) * rise + (bowed ? w * BOW * 1.6 : 0);
  const slot = s.slot("my hand", room, tall, ...zones.map((zone) => s.zone(zone)));
  s.measure(slot, (plan, at) => {
    if (bowed) return plan.fan(cards, box(at.x, at.y, at.w, at.h), w, step, BOW, 100);
    for (let row = 0; row < rows; row++) {
      const some = cards.slice(row * each, (row + 1) * each);
      const strides = some.map((card, n) => (n ? step + (card.apart ? GAP : 0) : 0));
      let x = at.x + (at.w - w - strides.reduce((sum, stride) => sum + stride, 0)) / 2;
      const y = at.y + at.h - w * TALL - (rows - 1 - row) * rise;
      some.forEach((card, n) => {
        x += strides[n];
        plan.lay(card, { x, y }, w, { z: 100 + row * each + n });
      });
    }
  });
  return s.part("hand", rows > 1 ? "my-hand rows" : "my-hand", slot);
}
