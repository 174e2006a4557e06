// Banking games: the banker behind the straight edge, the punters round the arc.

import { boards, flow, hand, piles, pots } from "./flow.js";
import { box, centre, inset } from "./plan.js";
import { fronts, nearHand, openHand, plateHeight, station, stationHeight } from "./seats.js";

/** @import {Box, Plan} from "./plan.js" */

/** @param {Plan} plan */
export function bank(plan) {
  const { width, height, narrow, position } = plan;
  const { near, dealer, totals, scene, roles } = position;
  const banker = scene.setting.dealer_title && totals.length > 1 ? dealer : null;
  const holds = [...position.zones.values()].some(
    (zone) => zone.role === "hand" && zone.owner === near && zone.cards.length,
  );
  const foot = holds ? nearHand(plan, 6, width - 6, 0.82) - 14 : height - 4;

  // Play goes clockwise, so the banker's left is the right of the screen.
  const punters = totals
    .map((_, n) => ((banker ?? -1) + 1 + n) % totals.length)
    .filter((seat) => seat !== banker)
    .reverse();
  const apart =
    narrow && punters.length > 2 && punters.includes(near) && roles.has("front") && !holds;
  const rest = punters.filter((seat) => !apart || seat !== near);
  const lines = Math.ceil(rest.length / (narrow ? 4 : 8));
  const each = Math.ceil(rest.length / lines);
  const rows = Array.from({ length: lines }, (_, n) => rest.slice(n * each, (n + 1) * each));
  if (apart) rows.push([near]);
  const laid = roles.has("front") && (!holds || punters.some((seat) => fronts(plan, seat).length));
  // A phone's seats are too narrow for two hands abreast, so one goes above the other.
  const stacked = narrow && rows.length < 2 && punters.some((s) => fronts(plan, s).length > 1);
  const wanted = laid
    ? stationHeight(plan, -1) + plan.card * (stacked ? 2 : narrow ? 0.55 : 0.8)
    : Math.max(
        plateHeight(plan) + 50,
        ...punters.map((s) => (s === near ? 0 : stationHeight(plan, s, false))),
      );
  // The near player's own row keeps room for cards that can be read at a glance.
  const part = rows.length > 2 ? 0.76 : rows.length > 1 || stacked ? 0.62 : 0.5;
  const extra = apart && rows.length > 2 ? 44 : 0;
  const tall = Math.min(wanted, (foot * part - extra) / rows.length);
  const bow = narrow ? 12 : Math.min(laid ? 84 : 60, foot * 0.13);
  const brink = foot - tall * rows.length - extra;
  let lift = 0;
  rows.forEach((row, line) => {
    const slot = Math.min((width - (narrow ? 4 : 70)) / row.length, row.length > 1 ? 260 : 420);
    row.forEach((seat, n) => {
      const x = (n + 0.5 - row.length / 2) * slot;
      const rise = bow * (x / (width * 0.42)) ** 2;
      lift = Math.max(lift, rise);
      const room = box(width / 2 + x - slot / 2, brink + line * tall - rise, slot, tall);
      if (seat === near) room.h += extra;
      station(plan, seat, room, true, plan.card * (seat === near ? 1 : 0.85));
    });
  });

  let top = 34;
  if (banker !== null) {
    const shown = banker === near ? 0 : openHand(plan, banker).length;
    const holding = position.groups((z) => z.role === "hand" && z.owner === banker).length;
    top = holding || shown ? stationHeight(plan, banker, false) : plateHeight(plan) + 24;
    station(plan, banker, box(width / 2 - 180, 4, 360, top - 4), false, plan.card, false);
  }
  const edge = narrow ? -34 : 20;
  plan.felt = box(
    edge,
    24,
    width - 2 * edge,
    foot - 24 - (holds ? -40 : plateHeight(plan) / 2 + 8),
  );

  const margin = narrow ? 8 : 60;
  const room = box(margin, top + 6, width - 2 * margin, brink - lift * 0.8 - top - 12);
  plan.middle = centre(room);
  const spotted = scene.spots.map((spot) => position.zones.get(spot.zone ?? "")?.group);
  const shown = [
    ...(banker === null ? [] : fronts(plan, banker)),
    ...boards(plan, ([zone]) => !spotted.includes(zone.group)),
  ];
  const share = !scene.spots.length
    ? 1
    : spotted.some(Boolean)
      ? shown.length
        ? 0.38
        : narrow
          ? 0.26
          : 0.1
      : narrow && scene.spots.length > 10
        ? 0.33
        : 0.55;
  const upper = { ...room, h: room.h * share };
  if (narrow) flow([...shown, ...piles(plan, 0.72), ...pots(plan)], inset(upper, 0, 4), plan.card);
  else {
    const wing = room.w * 0.25;
    const corner = box(room.x, 62, wing, Math.min(Math.max(upper.y + upper.h - 62, 112), 190));
    flow(pots(plan), corner, plan.card);
    flow(piles(plan, 1), { ...corner, x: room.x + room.w - wing }, plan.card * 0.75, 0.2);
    flow(shown, inset(upper, wing + 6, 2), plan.card, scene.spots.length ? 0.5 : 0.25);
  }
  // The arc closes in towards the foot, and the spots must stay inside it.
  const lower = box(room.x, room.y + upper.h + 4, room.w, room.h - upper.h - (narrow ? 4 : 16));
  spots(plan, inset(lower, narrow ? 0 : room.w * 0.08, 0));
  if (!scene.spots.length && !holds && room.h > plan.card * 2.6) {
    const w = Math.min(width, 600);
    const motto = box((width - w) / 2, brink - w * (narrow ? 0.22 : 0.14), w, w * 0.2);
    plan.prints.set("motto", { ...motto, kind: "motto", text: scene.setting.name });
  }
}

/** The printed spots, each beneath the hand that it bets on. @type {(plan: Plan, room: Box) => void} */
function spots(plan, room) {
  const { position } = plan;
  const all = position.scene.spots;
  const rows = Math.ceil(all.length / (plan.narrow ? 5 : 7));
  const each = Math.ceil(all.length / rows);
  const w = Math.min(room.w / each, 240);
  const h = room.h / rows;
  const groups = all.map((spot) => position.zones.get(spot.zone ?? "")?.group);
  const tall = Math.min(
    h - 4,
    plan.narrow ? 104 : 108,
    groups.some(Boolean) ? Math.max(78, h * 0.4) : h,
  );
  all.forEach((spot, n) => {
    const row = Math.floor(n / each);
    const abreast = Math.min(each, all.length - row * each);
    const x = centre(room).x + ((n % each) - abreast / 2) * w;
    const y = room.y + row * h;
    const place = box(x + 2, y + h - tall - 2, w - 4, tall);
    const { label: text, hint, accounts: places } = spot;
    plan.prints.set(`spot ${n}`, { ...place, kind: "spot", text, hint, places });
    if (groups[n] && groups.indexOf(groups[n]) === n) {
      const items = position.groups((z) => z.group === groups[n]).map((g) => hand(plan, g));
      // A hand may spread over neighbours that have none of their own.
      const free = [n - 1, n + 1].every(
        (k) => Math.floor(k / each) === row && k < all.length && !groups[k],
      );
      const place = box(x + 2, y, w - 4, h - tall - 6);
      flow(items, inset(place, free ? -w / 2 : 0, 0), plan.card, 1);
    }
    const lying = places.flatMap((id) => position.accounts.get(id) ?? []).filter((a) => a.amount);
    // A small spot has room for the sums, but not for their chips.
    const bare = plan.narrow && tall < 84;
    const across = Math.max(1, Math.min(lying.length, Math.floor(place.w / (bare ? 33 : 72))));
    const deep = Math.ceil(lying.length / across);
    const dy = Math.min(bare ? 17 : 26, (tall - 26) / deep);
    lying.forEach((account, k) => {
      plan.chips.set(account.id, {
        x: centre(place).x + ((k % across) - (across - 1) / 2) * Math.min(76, place.w / across),
        y: place.y + tall - 6 - dy * (Math.floor(k / across) + 0.5),
        account,
        kind: bare ? "stake owned bare" : "stake owned",
      });
    });
  });
}
