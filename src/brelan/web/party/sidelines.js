// Works out, from the scenes as they arrive, in which deals the player has nothing left to decide.

/**
 * @import {Scene} from "../lib/protocol.js"
 * @typedef {"deal" | "match"} Span how long the player will only be watching
 */

const newDeal = () => ({ acted: false, dummy: false, betting: false });

export class Sidelines {
  /** By deal, since the server may be deals ahead of the animation. @type {Map<number, Span>} */
  spans = new Map();
  #deal = newDeal();

  /** @param {Scene} scene the next, or for a new instance the first */
  read(scene) {
    if (scene.seat === null) return;
    this.#follow(scene);
    if (scene.events.at(-1)?.type === "end") return;
    const span = this.#spanOf(scene, scene.seat);
    if (span) this.spans.set(scene.deal, span);
    else this.spans.delete(scene.deal);
  }

  /** @param {Scene} scene */
  #follow({ events, zones, accounts, seat }) {
    const zone = (/** @type {string} */ id) => zones.find((one) => one.id === id);
    const stakes = new Set(accounts.filter(({ role }) => role === "stake").map(({ id }) => id));
    let actor = seat;
    for (const event of events) {
      if (event.type === "begin") this.#deal = newDeal();
      else if (event.type === "act") {
        actor = event.seat;
        this.#deal.acted ||= actor === seat;
      } else if (event.type === "pay") this.#deal.betting ||= stakes.has(event.target);
      else if (event.type === "move" && actor !== seat) {
        // An open hand is a dummy only if another seat plays its cards.
        const from = zone(event.source);
        const open = from?.role === "hand" && from.owner === seat && !from.private;
        this.#deal.dummy ||= open && zone(event.target)?.role === "trick";
      }
    }
  }

  /** @type {(scene: Scene, seat: number) => Span | null} */
  #spanOf({ seats, setting, offers, outcome, race }, seat) {
    if (offers.length || outcome || race) return null;
    const { out, total } = seats[seat];
    const { acted, dummy, betting } = this.#deal;
    const chips = setting.counts === "chips" && setting.stack > 0;
    // To be out without having chosen it is to be short of the stake.
    if (out) return chips && !acted ? "match" : "deal";
    // Against a bank, a player whose chips are all staked still has a hand to play.
    const allIn = chips && total === 0 && betting && setting.template !== "bank";
    return dummy || allIn ? "deal" : null;
  }
}
