// Search. The names come from the program, which also says what each spelling means.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ask, click, fill, folder, open, page, picture, rollatlas, shows, texts } from "./site.mjs";

/** The ids of the solids and tilings that each text finds. So many cross from the browser faster as JSON. */
async function found(queries) {
  const json = await page.evaluate(`JSON.stringify(${JSON.stringify(queries)}.map((text) => {
    const { solids, tilings } = search(text, false);
    return { solids: solids.map(({ id }) => id), tilings: tilings.map(({ id }) => id) };
  }))`);
  return JSON.parse(json);
}

/** A name of vertex types, with every vertex read from each corner and both ways round. */
function readings(name) {
  const respelt = (turn, isReversed) =>
    name.replace(/(?<![_\d])[\d^.]+/g, (vertex) => {
      const cycle = vertex.split(".").flatMap((factor) => {
        const [size, power = 1] = factor.split("^");
        return Array(Number(power)).fill(size);
      });
      const turned = cycle.map((_, i) => cycle[(i + turn) % cycle.length]);
      return (isReversed ? turned.reverse() : turned).join(".");
    });
  return [0, 1, 2, 3, 4].flatMap((turn) => [respelt(turn, false), respelt(turn, true)]);
}

function spellings(kind, name, { id, names }) {
  const spelt = [name, name.toUpperCase()];
  if (/^[(\d][\d^.;()_]+$/.test(name)) {
    spelt.push(...readings(name), name.replaceAll(".", "x").replace("_", ""), name.replaceAll(".", " · "));
    spelt.push(`$${name.replace(/\^(\d)/g, "^{$1}")}$`);
    if (kind === "tilings" && !name.includes("_"))
      spelt.push(`07-${name.split(";").reverse().join("; ")}`, `(${name})1`);
  } else if (kind === "solids") {
    spelt.push(name.replaceAll(" ", "_"), name.replaceAll(" ", ""), name.replace("bipyramid", "dipyramid"));
    spelt.push(name.replace(/^j(?=\d)/, "J0"), name.replace(/^(\w+)gonal (?=(anti)?prism$)/, "$1-sided "));
    spelt.push(name.replace(/^icosi/, "icosikai").replace("kaido", "do"));
  } else {
    spelt.push(names.common.includes(name) ? `${name} tiling` : name.replace(/u0(?=\d$)/, "u"));
  }
  const mirrored = names.withMirror ? [`${name}_mirror`, `${name} (mirror)`] : [];
  return [...new Set(id.endsWith("_mirror") ? mirrored : [...spelt, ...mirrored])];
}

function testNames(run) {
  test(`every name that the program accepts finds its entry, in the ${run} atlas`, async () => {
    await open("?q=j1", run);
    for (const kind of ["solids", "tilings"]) {
      const entries = await page.evaluate(`ATLAS.${kind}.map(({ id, k, names }) => ({ id, k, names }))`);
      const cases = entries.flatMap((entry) =>
        entry.names.all.flatMap((name) => spellings(kind, name, entry)).map((text) => ({ ...entry, text })),
      );
      // Beyond the thesis's tilings a name may stand for several, and looking one up enumerates.
      const isQuick = ({ text }) => kind === "solids" || (run === "thesis" && !/u-/i.test(text));
      const asked = cases.filter(isQuick);
      const [results, table] = await Promise.all([
        found(cases.map(({ text }) => text)),
        asked.length && rollatlas(kind, "--from", join(folder, run), ...asked.map(({ text }) => text)),
      ]);
      for (const [i, { id, text }] of cases.entries()) {
        assert.ok(results[i][kind].includes(id), `${text} does not find ${id}`);
        if (run === "thesis") assert.deepEqual(results[i][kind], [id], text);
      }

      if (!asked.length) continue;
      const ids = table
        .trim()
        .split("\n")
        .slice(1)
        .map((row) => row.split(",")[0]);
      assert.deepEqual(
        ids,
        asked.map(({ id }) => id),
      );
    }
  });

  test(`every name that the ${run} atlas shows finds its entry`, async () => {
    await open("", run);
    const solids = await page.evaluate("ATLAS.solids.map(({ id }) => id)");
    const tilings = await page.evaluate("ATLAS.tilings.map(({ id, label }) => ({ id, label }))");
    const rows = await texts("#matrix .name");
    const columns = await texts('#matrix [scope="col"]');
    assert.deepEqual([rows.length, columns.length], [solids.length, tilings.length]);
    const cases = [];
    for (let i = 0; i < Math.max(rows.length, columns.length); i++) {
      const row = i % rows.length;
      const column = i % columns.length;
      const { id, label } = tilings[column];
      const pair = { solid: solids[row], tiling: id };
      for (const text of [
        rows[row],
        columns[column],
        label,
        `${rows[row]} on ${label}`,
        `${label} ${rows[row]}`,
        `${solids[row]}/${id}`,
      ])
        cases.push({ text, ...pair });
    }
    const results = await found(cases.map(({ text }) => text));
    for (const [i, { text, solid, tiling }] of cases.entries()) {
      assert.ok(results[i].solids.includes(solid) && results[i].tilings.includes(tiling), text);
      assert.ok(results[i].solids.length < solids.length || results[i].tilings.length < tilings.length, text);
    }
  });
}

testNames("large");

test("the box takes whole names, pairs and parts of names", async () => {
  await open("?q=j1");
  for (const [text, count] of [
    ["Square pyramid on 3².4.3.4", "1 pair of"],
    ["d20 snub square", "1 pair of"],
    ["die (3^6;3^3x4^2)1", "1 pair of"],
    ["3^6;3^3.4^2", "122 solids and 2 tilings"],
    ["birotunda 3.4.3.3.4", "6 solids and 1 tiling."],
    ["elongated square pyr", "4 solids and 70 tilings"],
    ["j1 K=3", "1 solid and 39 tilings"],
    ["k = 2 cube", "1 solid and 20 tilings"],
    ["j1, k = 2, k = 3", "1 solid and 59 tilings"],
    ["k = 1, 2, j1", "1 solid and 31 tilings"],
    ["j1, k = 1, 3.4.6.4", "1 solid and 1 tiling."],
    ["snub cube mirror", "Read as the solid “cube mirror” on the tiling “snub”."],
    ["j1.5", "no solid or tiling"],
    ["<img src=x>", "no solid or tiling"],
    ["cube", "1 solid and 70 tilings"],
  ]) {
    await fill('[name="q"]', text);
    await shows("#count", count);
  }
  await click("#count a");
  await shows("#matrix", "truncated cube");
});

test("the wider search outlasts a change of filter, until its box is unticked", async () => {
  await open("?q=cube");
  await click("#count a");
  await shows("#matrix", "truncated cube");
  await click('[value="bounded"]');
  await shows("#matrix", "truncated cube");
  await picture("wider");
  await click('#filters [name="match"]');
  assert.deepEqual(await texts("#matrix .name"), ["cube"]);
  await open("summary?q=cube");
  assert.deepEqual(await texts(".wider"), []);
  await click("#found a");
  await shows(".cards > li", "Truncated cube");
  await fill("#find input", "octahedron");
  await shows(".cards > li", "Truncated octahedron");
});

test("a list finds each of its names, and says which it does not know", async () => {
  await open("?q=j1");
  for (const [text, count] of [
    ["cube, J1", "2 solids and 70 tilings"],
    ["j1,j2 on 1u01,1u02, (3,4,6,4)", "2 solids and 3 tilings"],
    ["3,4,6,4, {4,4},", "122 solids and 2 tilings"],
    ["cube, teapot", /1 solid and 70 tilings.*no solid or tiling called “teapot”/],
  ]) {
    await fill('[name="q"]', text);
    await shows("#count", count);
  }
});

test("a vertex or a part of one finds the tilings that have it, and no subscript or power", async () => {
  await open("?q=3.4.6.4&k=2");
  const tilings = await page.evaluate("ATLAS.tilings.map(({ id, k, label }) => ({ id, k, label }))");
  const ids = (has) => tilings.filter(has).map(({ id }) => id);
  const wanted = ids(({ k, label }) => k === 2 && label.includes("3.4.6.4"));
  assert.equal(wanted.length, 4);
  assert.deepEqual((await texts("#matrix .label small")).join("").trim().split(" "), wanted);
  const results = await found(["3.4.6.4 k = 2", "6²", "6^2", "on 4^2.6", "6.2"]);
  const squared = ids(({ label }) => label.includes("6²"));
  assert.deepEqual(
    results.map(({ tilings }) => tilings),
    [wanted, squared, squared, ids(({ label }) => label.includes("4².6")), []],
  );
});

test("a part of a vertex that names a solid also offers the tilings", async () => {
  await open("?q=3^4");
  assert.deepEqual(await texts("#matrix .name"), ["octahedron"]);
  await click("#count a");
  await shows("#count", "122 solids");
  for (const types of await texts("#matrix .types")) assert.ok(types.includes("3⁴"), types);
});

test("the literature's notations find what they name in the program", async () => {
  await open("?q=j1");
  for (const [kind, names] of Object.entries({
    tilings: ["(3.6)^2", "(3.6)²", "{4,4}", "{ 3, 6 }", "t{4,4}", "r{6,3}", "rr{6,3}", "tr{3,6}", "sr{4,4}"],
    solids: ["{3,5}", "{4,3}", "t{3,3}", "(3.4)^2", "rr{4,3}", "sr{4,3}", "4.4.6"],
  })) {
    const rows = (await rollatlas(kind, ...names)).trim().split("\n").slice(1);
    assert.deepEqual(
      (await found(names)).map((result) => result[kind]),
      rows.map((row) => [row.split(",")[0]]),
    );
  }
  assert.deepEqual(await found(["{4,3} on {4,4}", "d10"]), [
    { solids: ["cube"], tilings: ["1u02"] },
    { solids: [], tilings: [] },
  ]);
});

test("a name that matched is shown where the label does not", async () => {
  await open("?q=cupola+on+snub+square");
  assert.deepEqual((await texts("#matrix .synonym")).slice(0, 2), [
    "also: triangular gyrobicupola",
    "also: elongated square orthobicupola",
  ]);
  await open("?q=j3+on+kagom");
  assert.deepEqual(await texts("#matrix .synonym"), ["also: kagome"]);
});

test("the box follows the address while it has the focus", async () => {
  await open("?q=j2");
  await ask('[name="q"]', "element.focus()");
  await page.evaluate('location.hash = "?q=j3"');
  await shows("#matrix", "J3 triangular cupola");
  assert.equal(await ask(":focus", "element.value"), "j3");
});

testNames("thesis");
