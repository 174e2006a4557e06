// Chooses a layout by the game's template.

import { bank } from "./bank.js";
import { melds } from "./melds.js";
import { patience } from "./patience.js";
import { Plan } from "./plan.js";
import { ring } from "./ring.js";

/** @type {Record<string, (plan: Plan) => void>} */
const TEMPLATES = { ring, melds, bank, patience };

/** @type {(position: import("../position.js").Position, width: number, height: number) => Plan} */
export function layOut(position, width, height) {
  const plan = new Plan(position, width, height);
  TEMPLATES[position.scene.setting.template](plan);
  return plan.finish();
}
