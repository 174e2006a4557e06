// What the coach sends, as brelan/coach and room/messages.py define it.

/**
 * @typedef {{move: string, label: string, value: string, remark: string}} Option
 * @typedef {{moves: string[], label: string, reason: string, options: Option[], basis: string,
 *   exact: boolean}} Hint
 * @typedef {{title: string, says: string[], rules: string, decision: boolean}} Lesson
 * @typedef {{seat: number, call: string, meaning: string}} Explained
 * @typedef {{where: string, made: string, better: string, better_move: string,
 *   cost_words: string, reason: string, scene: import("../table/wire.js").Scene}} Mistake
 * @typedef {{summary: string, mistakes: Mistake[]}} Review
 * @typedef {{type: "notes", lessons: Lesson[], calls: Explained[],
 *   meanings: Record<string, string>}} Notes
 * @typedef {Notes
 *   | {type: "hinted", number: number, hint: Hint}
 *   | {type: "foreseen", number: number, outlook: {sentence: string, exact: boolean}}
 *   | {type: "reviewing", done: number, total: number}
 *   | {type: "reviewed", review: Review}} Said
 */

export {};
