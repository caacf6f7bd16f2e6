// The letter of every possible roll is in sight: on the screen, inside the floor, and under nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESK, PHONE, open, page, paint, picture, resize, until } from "./site.mjs";

/** Runs in the page, and returns what is wrong with the letters that it shows now. */
const FAULTS = `(() => {
  const floor = byId("area").getBoundingClientRect();
  const keys = [...document.querySelectorAll("#area .keycap")];
  const boxes = keys.map((key) => key.firstChild.getBoundingClientRect());
  const rolls = pairPage.pair.rolls(pairPage.play.here);
  const legal = rolls.map((to, over) => (to ? SIDE_KEYS[over].toUpperCase() : "")).join("");
  const faults = keys.map((key) => key.textContent).join("") === legal ? [] : ["the letters are not " + legal];
  for (const [i, { left, right, top, bottom }] of boxes.entries()) {
    const letter = keys[i].textContent;
    if (left < floor.left || right > floor.right || top < floor.top || bottom > floor.bottom)
      faults.push(letter + " is outside the floor");
    for (const [x, y] of [[left + 3, top + 3], [right - 3, bottom - 3]])
      if (!keys[i].contains(document.elementFromPoint(x, y))) faults.push(letter + " is covered");
    if (boxes.slice(0, i).some((box) => box.left < right && left < box.right && box.top < bottom && top < box.bottom))
      faults.push(letter + " overlaps another");
  }
  return faults.map((fault) => location.hash + ": " + fault);
})`;

/**
 * Runs in the page: makes seeded rolls, and returns the faults on the way. The view moves only once the solid
 * nears its edge, so the solid keeps to one direction, and goes where it has been least.
 */
const WALK = `((seed, rolls) => {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const angle = 2 * Math.PI * random();
  const visits = new Map();
  const faults = ${FAULTS}();
  for (let i = 0; i < rolls; i++) {
    const { pair, play } = pairPage;
    const merits = pair.rolls(play.here).map((to) => {
      if (!to) return -Infinity;
      const [x, y] = tileCentre(pair.tiling, to.tile);
      return x * Math.cos(angle) + y * Math.sin(angle) + random() - 3 * (visits.get(JSON.stringify(to)) ?? 0);
    });
    pairPage.press(SIDE_KEYS[merits.indexOf(Math.max(...merits))]);
    visits.set(JSON.stringify(play.here), (visits.get(JSON.stringify(play.here)) ?? 0) + 1);
    faults.push(...${FAULTS}());
  }
  if (pairPage.play.journey.moves.length !== rolls) faults.push(location.hash + ": a roll was refused");
  return faults;
})`;
