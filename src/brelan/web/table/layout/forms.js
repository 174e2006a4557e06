// The forms that a table can take, from the roomiest to the tightest. The cloth uses the first that
// fits. Nothing shrinks below what can be read: things of low rank change their form instead.

/**
 * @typedef {"upright" | "sideways" | "wide"} Shape
 * @typedef {object} Form
 * @property {number} card the width of a card in play
 * @property {number} hand the widest that a card in my hand may be
 * @property {boolean} ring seats stand round a rail; otherwise they are listed
 * @property {boolean} dressed seats have avatars and hold their hidden cards, and chips are drawn
 * @property {boolean} furniture piles that I cannot use are drawn; otherwise they are named
 * @property {boolean} terse a plate is one line of text, and a spot is as small as a tap allows
 * @property {number} fold how much is folded into tiles, one of `FOLD`
 */

export const FOLD = { none: 0, longMelds: 1, melds: 2, others: 3, all: 4, together: 5 };

/** In pixels: the narrowest card, and the least of a card that takes a tap. */
export const LEAST = { card: 26, tapWide: 25, tapHigh: 42 };

/** The narrowest card whose own index is 12 px high. A narrower one shows only a larger index. */
export const FULL_FACE = 53;

/** @type {(width: number, height: number) => Shape} */
export const shapeOf = (width, height) =>
  width > height && height < 520 ? "sideways" : width < 700 ? "upright" : "wide";

/** Pairs of a card's width and a hand's. @type {Record<Shape, number[][]>} */
const SIZES = {
  wide: [
    [104, 118],
    [92, 108],
    [80, 96],
    [70, 86],
    [62, 76],
    [54, 68],
    [46, 60],
  ],
  upright: [
    [72, 78],
    [62, 70],
    [54, 60],
    [46, 54],
    [40, 54],
  ],
  sideways: [
    [62, 64],
    [54, 56],
    [46, 54],
    [40, 46],
  ],
};

/** @type {(card: number, hand: number, more?: Partial<Form>) => Form} */
const listed = (card, hand, more) => ({
  card,
  hand,
  ring: false,
  dressed: false,
  furniture: false,
  terse: false,
  fold: FOLD.none,
  ...more,
});

/** @type {(shape: Shape) => Form[]} */
export const formsFor = (shape) => [
  ...SIZES[shape].map(([card, hand]) =>
    listed(card, hand, { ring: true, dressed: card >= 54, furniture: true }),
  ),
  listed(54, 54, { furniture: true }),
  listed(44, 54),
  listed(36, 44),
  listed(36, 44, { fold: FOLD.longMelds }),
  listed(30, 36, { fold: FOLD.longMelds }),
  ...[FOLD.longMelds, FOLD.melds, FOLD.others, FOLD.all, FOLD.together].map((fold) =>
    listed(30, fold < FOLD.all ? 36 : 32, { fold, terse: true }),
  ),
];
