// The horse-race pack: half a racehorse on each red and blue card, a character on each black one.

import {
  BLUE,
  band,
  beads,
  disc,
  el,
  GOLD,
  GREEN,
  group,
  INK,
  label,
  line,
  mirrored,
  PAPER,
  RED,
  SKIN,
  STEEL,
  shape,
  star,
  WOOD,
  wash,
} from "./draw.js";
import { face } from "./heads.js";
import { stamp } from "./sprite.js";

/** @import {Special} from "../lib/protocol.js" */

const COLOURS = { red: RED, blue: BLUE, black: INK };
const BAY = "#a5612f";
const SHADE = "#74401e";
const MANE = "#33211a";

function turf() {
  return [
    wash(
      "M0 122H200V133Q200 139.5 193 139.5H107Q100 139.5 100 133Q100 139.5 93 139.5H7Q0 139.5 0 133Z",
      "#9ccb86",
    ),
    line("M0 104H200M30 104V122M75 104V122M130 104V122M175 104V122", "#d9d6c8", 1.5),
  ];
}

/** Two cards wide, galloping left. */
function horse() {
  return [
    shape("M82 98L64 109Q61 111 63 114L72 125L78 127L78 122L75 121L69 113L90 103Z", SHADE),
    shape("M132 94Q137 106 149 111L153 125L151 130H158L158 124L156 108Q150 102 150 92Z", SHADE),
    shape("M149 76C162 66 174 76 192 70Q188 78 180 80L190 82C176 92 164 80 154 83Z", MANE),
    shape("M44 49L55 45L54 48L66 49L64 52L76 56L73 58L86 66L88 74Z", MANE),
    shape(
      "M24 70C27 64 34 55 40 51L40 43L45 49C60 49 72 64 88 72C100 78 116 77 128 73C142 69 154 74 156 86" +
        "C157 94 162 99 170 101L173 106L184 118L189 120L187 125L180 122L167 109C156 107 144 104 135 97" +
        "C122 102 102 107 84 103Q72 103 58 106L43 116L38 121L31 120L38 113L55 100Q62 98 66 93" +
        "C63 84 57 74 50 68C47 72 41 72 37 72L30 77C26 78 23 74 24 70Z",
      BAY,
    ),
    wash("M31 120L35 116L39.5 119.5L38 121ZM184 118L189 120L187 125L181.5 122.7Z", INK),
    wash("M151.5 126H157.8V130H151ZM72 125L75 121L78 122V127Z", INK),
    line("M76 78Q86 88 80 99M136 82Q131 90 135 97M50 68Q51 63 47 60", SHADE, 0.9),
    line("M37 55L27 67.5", PAPER, 1.6),
    wash(disc(39.5, 58.5, 1.3) + disc(27, 71.5, 0.8), INK),
    line("M30 64L35 73M33 69L45 52M34 71Q54 70 70 59", INK, 0.8),
    shape("M90 73Q106 79 123 74.5V96Q106 101 90 96Z", PAPER),
    line("M90.5 95Q106 100 122.5 95", GOLD, 1.6),
    band("M95 58L84 68", PAPER, 6.5),
    band("M84 69L91 79L86 82", INK, 3.4),
    band("M79 50Q87 49 93 54", GOLD, 9),
    line("M85 46L84 54M91 48.5L88 55.5", RED, 2.2),
    band("M79 51L77 59L70 59", RED, 3.2),
    shape(disc(68.5, 59, 2), SKIN),
    shape(disc(71.5, 45, 4.3), SKIN),
    shape("M63 44.5L67 43C67 37 77 37 76.3 44.5Z", RED),
    wash(disc(69.3, 45.7, 0.6), INK),
  ];
}

/** @type {(colour: string) => Node} */
const coat = (colour) =>
  el(
    "g",
    {},
    shape("M-5.5 38H6V46H-5.5Z", SKIN),
    shape("M-21 72V58Q-20 48-7 44H7Q20 48 21 58V72Z", colour),
  );
/** @type {(colour: string) => Node} */
const moustache = (colour) =>
  shape("M-1.5 35Q-6 34-10 38Q-4 40-1.5 37Q2 40 8 38Q3 34-1.5 35Z", colour);
/** @type {(tie: string) => Node[]} */
const collar = (tie) => [
  shape("M-7 43H7L0 62Z", PAPER),
  shape("M-2 46H2L1 49L3 57L0 62L-3 57L-1 49Z", tie),
  mirrored(line("M7 44L12 52L8 54L10 56L0 68")),
];

/** @type {Record<string, () => Node[]>} */
const CHARACTERS = {
  tipster: () => [
    coat("#d2a552"),
    line("M-20 57H20M-20 65H20M-14 50V71M14 50V71M-6 47V71M6 47V71", WOOD, 0.8),
    ...collar(RED),
    ...face(),
    shape("M-11 22C-18 12 12 7 13 19L11 24Z", GREEN),
    shape("M-17 25Q-8 17 10 22.5Q-6 25-17 25Z", GREEN),
    shape("M8 50L19 47L22 61L11 64Z", PAPER),
    line("M11 53L17 51.5M12 56L18 54.5M12.5 59L17 58"),
    shape(disc(14, 64, 3.4), SKIN),
  ],
  policeman: () => [
    coat("#22305c"),
    shape("M-7 41H7V48H-7Z", "#22305c"),
    beads("M0 52V66", STEEL, 2.2, 4.5),
    mirrored(line("M7 57H15M9 46L17 50", STEEL, 1)),
    shape("M-21 67H21V71H-21Z", INK),
    ...face(),
    moustache(WOOD),
    shape("M-14 24L-11 20C-12-1 12-1 11 20L14 24Q0 22-14 24Z", "#22305c"),
    shape(disc(0, 3.5, 1.8), STEEL),
    group("translate(-1 14)", shape(star(8, 5, 3), STEEL)),
  ],
  welsher: () => [
    coat("#686b78"),
    ...collar(GOLD),
    ...face(),
    moustache(INK),
    line("M-8.5 25.5L-3 27.5M.5 27.5L7 25.2", INK, 1.1),
    group(
      "rotate(-7 0 22)",
      shape("M-10 21C-11 5 11 5 10 21Z", "#33333d"),
      line("M-9 19H9", RED, 2),
      band("M-15 20Q0 25 15 20", "#33333d", 1.6),
    ),
    line("M7 59C7 52 17 52 17 59", INK, 1.4),
    shape("M4 58H20L23 73H1Z", WOOD),
    label("£", 11, 7, { x: 12, y: 70, fill: GOLD }),
  ],
};

/** @param {Special} special */
function picture({ colour, emblem }) {
  if (Object.hasOwn(CHARACTERS, emblem)) {
    return stamp(emblem, () => [group("translate(60 30) scale(1.42)", ...CHARACTERS[emblem]())]);
  }
  if (emblem !== "horse-front" && emblem !== "horse-back") {
    throw new RangeError(`No card has the emblem ${JSON.stringify(emblem)}`);
  }
  // The red word is read first, so red is the left half and the horse turns to suit.
  const left = colour === "red";
  const turned = left !== (emblem === "horse-front");
  return stamp(`${emblem}-${colour}`, () => [
    el(
      "svg",
      { width: 100, height: 140, viewBox: `${left ? 0 : 100} 0 100 140` },
      ...turf(),
      // Turned, it also moves right, to keep the jockey clear of the blue card's index.
      group(turned ? "translate(219 0) scale(-1 1)" : "scale(1)", ...horse()),
    ),
  ]);
}

/** @type {(special: Special) => Node[]} */
export function racingCard(special) {
  if (!Object.hasOwn(COLOURS, special.colour)) {
    throw new RangeError(`No card has the colour ${JSON.stringify(special.colour)}`);
  }
  const fill = COLOURS[special.colour];
  const word = special.word.toUpperCase();
  const numbered = special.number !== null;
  return [
    picture(special),
    el("rect", { x: 25, y: 6, width: 70, height: 22, rx: 4, fill }),
    label(word, 14, 64, { x: 60, y: 22, fill: PAPER }),
    numbered
      ? label(String(special.number), 30, 20, { x: 13, y: 28, fill })
      : group("translate(12.5 17)", wash(star(5, 9.5, 4), fill)),
    label(word, 14, word.length > 8 ? 98 : 64, {
      transform: "translate(7 33) rotate(90)",
      "text-anchor": "start",
      fill,
      stroke: PAPER,
      "stroke-width": 3,
      "stroke-linejoin": "round",
      "paint-order": "stroke",
    }),
  ];
}
