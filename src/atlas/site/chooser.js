// Choosing a start, and telling what it reaches.
/* global byId, counted, gcd, html, positionOf, shapeName */
/* exported Chooser, standing */

/**
 * The solid on a tile, with the face and side that it has if they fit. Null if no face fits.
 * @type {(pair: Pair, tile: Tile, like: Position) => Position | null}
 */
function standing(pair, tile, like) {
  const faces = pair.fitting[tile[0]];
  if (!faces.length) return null;
  const { face, side } = faces.includes(like.face) ? like : { face: faces[0], side: 0 };
  const turns = pair.turns(tile, face);
  return { tile, face, side: turns.includes(side) ? side : turns[0] };
}

/**
 * What the start reaches, as the end of a sentence.
 * @type {(area: Area) => string}
 */
function reachOf(area) {
  const tiles = area.visits.size;
  const all = area.periods * area.pair.tiling.cells.length;
  const share = `${tiles / gcd(tiles, all)}/${all / gcd(tiles, all)}`;
  if (area.class === "plane") return "every tile";
  if (area.class === "quasi") return `every tile that one of its faces fits, which is ${share} of all tiles`;
  if (area.class === "hollow") return `${share} of all tiles`;
  return area.class === "band" ? "an endless strip of tiles" : counted(tiles, "tile");
}

class Chooser {
  cell = /** @type {HTMLSelectElement} */ (byId("start-cell"));
  face = /** @type {HTMLSelectElement} */ (byId("start-face"));
  side = /** @type {HTMLSelectElement} */ (byId("start-side"));

  /** @param {(start: Position) => void} choose */
  constructor(choose) {
    this.choose = choose;
  }

  /** @type {(area: Area, start: Position, examples: PairData["starts"]) => void} */
  show(area, start, examples) {
    const { pair } = area;
    const [cell, x, y] = start.tile;
    const { cells } = pair.tiling;
    const compatible = [...cells.keys()].filter((other) => pair.fitting[other].length);
    this.offer(this.cell, compatible, cell, (other) => standing(pair, [other, x, y], start));
    for (const option of this.cell.options) {
      option.append(`: ${shapeName(pair.tiling.corners[Number(option.value)])}`);
    }
    this.offer(this.face, pair.fitting[cell], start.face, (face) =>
      standing(pair, start.tile, { ...start, face }),
    );
    this.offer(this.side, pair.turns(start.tile, start.face), start.side, (side) => ({ ...start, side }));

    byId("start-class").textContent = area.class;
    byId("start-reach").textContent = reachOf(area);
    const focused = document.activeElement?.getAttribute("data-class");
    const buttons = examples.map((example, place) => {
      const isCurrent = String(String(example.start) === String([cell, start.face, start.side]));
      const text = place ? example.class : `${example.class} (best)`;
      const button = html("button", { "data-class": example.class, "aria-pressed": isCurrent }, text);
      button.addEventListener("click", () => this.choose(positionOf(example.start)));
      return button;
    });
    const only = buttons.length > 1 ? "" : "Every start has this class.";
    byId("examples").replaceChildren("Try a start:", ...buttons, only);
    buttons.find((button) => button.dataset.class === focused)?.focus({ preventScroll: true });
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {number[]} values
   * @param {number} chosen
   * @param {(value: number) => Position | null} startWith
   * @returns {void}
   */
  offer(select, values, chosen, startWith) {
    select.replaceChildren(...values.map((value) => new Option(`${value}`, `${value}`)));
    select.value = String(chosen);
    select.onchange = () => {
      const start = startWith(Number(select.value));
      if (start) this.choose(start);
    };
  }
}
