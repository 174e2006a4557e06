// What the server sends, as kernel/scene.py, layout.py, told.py and notes.py define it.

/**
 * @typedef {string | null} Face
 * @typedef {import("../art/racing.js").Special & {code: string}} Special
 *
 * @typedef {{name: string, template: string, counts: string, sides: number[], stack: number,
 *   deal_limit: number | null, dealer_title: string, deal_title: string, automatic: boolean,
 *   specials: Special[]}} Setting
 * @typedef {{id: string, role: string, style: string, group: string, cards: Face[],
 *   owner?: number, label?: string, note?: string, tone?: string, cell?: [number, number],
 *   outline?: string, fixed?: boolean, private?: boolean,
 *   players?: (number | null)[]}} ZonePicture
 * @typedef {{id: string, role: string, amount: number, owner?: number, label?: string,
 *   group?: string, fixed?: boolean}} Account
 * @typedef {{label: string, hint: string, accounts: string[], zone: string | null}} Spot
 *
 * @typedef {{type: "listing", title: string, head: string[], rows: string[][],
 *   rules: number[]}} Listing
 * @typedef {{type: "road", title: string, hollow: boolean,
 *   beads: {row: number, column: number, tone: string, text: string}[]}} Road
 * @typedef {{type: "track", title: string,
 *   runners: {name: string, progress: number, note: string, tone: string}[]}} Track
 * @typedef {Listing | Road | Track} Widget
 *
 * @typedef {{least: number, most: number, then: string}} Batch
 * @typedef {{type: "choice", move: string, label: string, hint?: string,
 *   cards?: [string, string][], target?: string, cell?: [number, number]}} Choice
 * @typedef {{type: "pick", verb: string, label: string, source: string,
 *   moves: Record<string, string>, target?: string, batch?: Batch}} Pick
 * @typedef {{type: "amount", verb: string, label: string, low: number, high: number, step: number,
 *   ladder: number[], words?: string, hint?: string, target?: string}} Amount
 * @typedef {Choice | Pick | Amount} Offer
 *
 * @typedef {{type: "move", source: string, target: string, cards: Face[], under?: boolean,
 *   text?: string}} Move
 * @typedef {{type: "end", deal: number, totals: number[],
 *   account: [number, string, number][], left?: [number, number][]}} End
 * @typedef {{type: "say", text: string, call?: string, moment?: string}} Say
 * @typedef {Move | End | Say
 *   | {type: "act", seat: number, move?: string}
 *   | {type: "show", zone: string, cards: Face[], stays?: boolean}
 *   | {type: "gather", zone: string, count: number}
 *   | {type: "shuffle", zone: string}
 *   | {type: "pay", source: string, target: string, amount: number, why?: string}
 *   | {type: "score", side: number, points: number, why?: string}
 *   | {type: "begin", deal: number, dealer: number}} Told
 *
 * @typedef {{cards: Face[], players: (number | null)[], winner: number | null}} LastTrick
 * @typedef {{verb: string, label: string, key: string, hint: string}} Call
 * @typedef {{open: boolean, window_ms: number, calls: Call[], advice: string}} RacePicture
 * @typedef {{results: number[], winners: number[], verdict: string}} Outcome
 * @typedef {{game: string, setting: Setting, seat: number | null, turn: number | null,
 *   move_number: number, deal: number, dealer: number, prompt: string,
 *   seats: {total: number, notes: string[], out: boolean}[], zones: ZonePicture[],
 *   accounts: Account[], spots: Spot[], facts: [string, string][], widgets: Widget[],
 *   order: string[], last_trick: LastTrick | null, offers: Offer[], outcome: Outcome | null,
 *   events: Told[], next_event: number, race?: RacePicture | null, first_event?: number,
 *   earlier_scores?: Recalled}} Scene
 * @typedef {{first_event: number, events: Told[]}} Recalled a page of earlier events
 * @typedef {{game: string, players: number, names?: string[], you?: number | null,
 *   outcome: Outcome | null, setting: Setting, zones: ZonePicture[], accounts: Account[],
 *   events: Told[]}} MatchRecord
 *
 * @typedef {{name: string, bot?: unknown, absent?: boolean}} Player
 */

export {};
