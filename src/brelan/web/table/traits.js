// How each layout is shown and handled. The rest of the table asks here, never for a template.

/** @import {Setting} from "../lib/protocol.js" */

const USUAL = {
  plates: true, // Seats have name plates, which show their scores.
  rail: true, // A wide page has room for a side rail.
  tableau: false, // Cards move from pile to pile, and one tap makes a card's only move.
  tapDiscards: true, // One tap may play a card elsewhere than to a trick.
  accountMs: 4500, // How long a deal's account shows, if play goes on by itself.
};

/** @type {Record<string, typeof USUAL>} */
const TRAITS = {
  melds: { ...USUAL, tapDiscards: false },
  bank: { ...USUAL, accountMs: 2200 },
  patience: { ...USUAL, plates: false, rail: false, tableau: true },
};

/** @param {Setting | null} [setting] */
export const traitsOf = (setting) => TRAITS[setting?.template ?? ""] ?? USUAL;
