// The shapes of what the server sends.

/**
 * @typedef {object} OptionSpec
 * @property {string} name
 * @property {string} help
 * @property {"switch" | "choice" | "whole" | "number" | "wholes" | "text"} kind
 * @property {string} default
 * @property {string[]} choices
 * @property {string} allowed
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} name
 * @property {string[]} other_names
 * @property {Record<string, Record<string, string>>} named_options the house rules that a name sets
 * @property {string} family
 * @property {string} summary
 * @property {number[]} players
 * @property {string} seating
 * @property {number} default_players
 * @property {string} confidence
 * @property {boolean} solvable
 * @property {OptionSpec[]} options
 */

/** @typedef {{games: Game[], levels: string[]}} Catalogue */
/** @typedef {{players: number, options: Record<string, string>, level: string}} Terms */
/** @typedef {{name: string, text: string, watching: boolean}} Line */

/**
 * @typedef {object} Listed A line of "My tables".
 * @property {string} id
 * @property {number} at
 * @property {"waiting" | "playing" | "over" | "damaged"} stage
 * @property {string} title
 * @property {string[]} names
 * @property {boolean} [shared]
 * @property {string} [verdict]
 */

/**
 * @typedef {object} Seat
 * @property {string} name empty if the seat is free
 * @property {boolean} human
 * @property {boolean} bot with `human`, a bot is minding it
 * @property {boolean} absent
 * @property {boolean} host
 * @property {number} side
 */

/**
 * @typedef {object} Fairness
 * @property {string} commitment
 * @property {string[]} contributions
 * @property {string | null} yours
 * @property {string | null} secret
 */

/**
 * @typedef {object} Company Who is at a table, and on what terms.
 * @property {"company"} type
 * @property {string} game
 * @property {string} title
 * @property {"waiting" | "playing" | "over"} stage
 * @property {boolean} shared
 * @property {number | null} you
 * @property {boolean} host
 * @property {Seat[]} seats
 * @property {number} spectators
 * @property {Record<string, string>} options
 * @property {string} level
 * @property {number | null} clock
 * @property {boolean} undo
 * @property {boolean} coach
 * @property {boolean} learn
 * @property {boolean} solvable
 * @property {boolean} winnable
 * @property {Fairness | null} fairness
 * @property {{name: string, matches: number, wins: number, total: number}[]} standings
 * @property {string | null} rematch
 * @property {string | null} trouble
 */

/**
 * @typedef {Company
 *   | import("../coach/wire.js").Said
 *   | {type: "reset" | "advance", scene: any}
 *   | {type: "refusal", text: string, about: string}
 *   | {type: "countdown", seat: number, seconds: number | null}
 *   | {type: "lines", lines: Line[]}
 *   | {type: "closed", text: string, retry: boolean, kept: boolean}
 *   | {type: "awaited", seats: number[]}
 *   | {type: "pong" | "probe"}} Message
 */

/** @typedef {(type: string, fields?: object) => boolean} Send false if the line is down */

export {};
