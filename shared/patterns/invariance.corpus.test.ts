import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { corpus, scenarios } from '../../e2e/support/corpus';
import { withFiles } from '../../e2e/support/evidence-text';

const SEED = Number(process.env.QTRIAGE_SEED ?? 20260302);
const STAGED = scenarios().filter((name) => !name.endsWith('snapshot'));

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** A scenario's files, unfolded, so that no name is split across lines. */
function filesOf(name) {
  const folder = corpus('captures', name);
  const names = readdirSync(folder, { recursive: true }).filter(
    (file) => file !== 'truth.json' && statSync(path.join(folder, file)).isFile(),
  );
  return names.map((file) => [
    file,
    readFileSync(path.join(folder, file), 'latin1').replace(
      /\n\t(?![\t"}]|exits|svraddr)/g,
      (fold, at, text) => (text.startsWith('{') ? fold : ''),
    ),
  ]);
}

function diagnose(files) {
  const bytes = Object.fromEntries(
    files.map(([name, text]) => [name, Buffer.from(text, 'latin1')]),
  );
  return withFiles(bytes, async (analysis) => (await analysis.diagnosis()).findings);
}

function gist(findings, rename = (name) => name, renumber = (id) => id) {
  return findings
    .map(({ pattern, severity, confidence, causedBy, nodes, jobs }) =>
      JSON.stringify([
        pattern,
        severity,
        confidence,
        causedBy?.split(':')[0],
        nodes.map(rename).sort(),
        jobs.map(renumber).sort(),
      ]),
    )
    .sort();
}

function renamer([host, head, user, queue]) {
  return (text) =>
    text
      .replace(
        /(?<![a-z])(?:node|wn)(0[1-4])(?!\d)/g,
        (_, number) => `${host}${9 - Number(number)}x`,
      )
      .replace(/(?<![a-z])(?:head|pbs)01/g, `${head}9`)
      .replace(
        /\b(alice|bob|carol|dana|erik|farah)\b/g,
        (name) => `${user}${name.at(-1)}${name[0]}`,
      )
      .replace(/\b(workq|gpuq|rnd|glong)\b/g, (name) => `${queue}${name.at(-1)}${name[0]}`);
}

/** Job numbers stand before a server's name, or in the few places where Maui and tables drop it. */
function renumberer(files, by) {
  const all = files.map(([, text]) => text).join('\n');
  const isBare = /pbs01/.test(all);
  const numbers = new Set(
    [...all.matchAll(/\b(\d+)(?:\[\d*\])?\.(?:head|pbs)01/g)].map(([, number]) => number),
  );
  // A short bare number could be anything, such as a process id, so such ids are left alone.
  const shift = isBare && [...numbers].some((number) => number.length < 5) ? 0 : by;
  const pattern = isBare
    ? /(?<![\d.:])\d+(?![\da-z])/g
    : /(?<![\w.])\d+(?=(\[\d*\])?\.head0)|(?<=^| |,)\d+(?=(\[\d+\])?(,[\d[\],]+)?$)(?<=\/\d+ +[\d[\],]+)/gm;
  return {
    inText: (text) =>
      text.replace(pattern, (number) =>
        numbers.has(number) ? String(Number(number) + shift) : number,
      ),
    ofId: (id) => id.replace(/^\d+/, (number) => String(Number(number) + shift)),
  };
}

/** Whole days, in every way that a date is written. The captures are all from one December. */
function postponer(days) {
  const later = (month, day) => new Date(Date.UTC(2026, month, Number(day) + days));
  const two = (number) => String(number).padStart(2, '0');
  const numeric = (date) => `${two(date.getUTCMonth() + 1)}/${two(date.getUTCDate())}`;
  return (text) =>
    text
      .replace(/\b179\d{7}\b/g, (epoch) => String(Number(epoch) + days * 86400))
      .replace(
        /\b12\/(\d\d)(\/2026)? /g,
        (_, day, year) => `${numeric(later(11, day))}${year ?? ''} `,
      )
      .replace(/\b(\w{3} )?Dec +(\d+)(?= )/g, (_, weekday, day) => {
        const date = later(11, day);
        const name = WEEKDAYS.includes(weekday?.trim())
          ? `${WEEKDAYS[date.getUTCDay()]} `
          : (weekday ?? '');
        return `${name}${MONTHS[date.getUTCMonth()]} ${String(date.getUTCDate()).padStart(2)}`;
      });
}

const word = fc.stringMatching(/^[kqvz][aeiou][kqvz]{1,2}$/);
const disguise = fc.record({
  words: fc.uniqueArray(word, { minLength: 4, maxLength: 4 }),
  jobShift: fc.integer({ min: 1000, max: 900000 }),
  days: fc.integer({ min: -300, max: -1 }),
});

describe.each(STAGED.map((name, index) => [name, index]))('%s', (name, index) => {
  const options = { seed: SEED + index, numRuns: 1, endOnFailure: true };
  let staged;
  let found;
  beforeAll(async () => {
    staged = filesOf(name);
    found = await diagnose(staged);
    return () => (staged = found = undefined);
  });

  it('gives the same findings under other names, job ids and dates', async () => {
    const [files, before] = [staged, found];
    await fc.assert(
      fc.asyncProperty(disguise, async ({ words, jobShift, days }) => {
        const [rename, renumber, postpone] = [
          renamer(words),
          renumberer(files, jobShift),
          postponer(days),
        ];
        const changed = files.map(([file, text]) => [
          rename(renumber.inText(file)),
          rename(postpone(renumber.inText(text))),
        ]);
        expect(gist(await diagnose(changed))).toEqual(gist(before, rename, renumber.ofId));
      }),
      options,
    );
  });

  it('gives the same findings whatever the order of loose files', async () => {
    const files = staged.filter(([file]) => file !== 'commands.tsv');
    const numbered = (order) =>
      files.map(([file, text], at) => [file.replace(/commands\/.*/, `out${order[at]}`), text]);
    const places = files.map((_, at) => at);
    const before = await diagnose(numbered(places));
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(places, { minLength: places.length }), async (order) => {
        expect(gist(await diagnose(numbered(order)))).toEqual(gist(before));
      }),
      options,
    );
  });

  it('raises no new confirmed finding when evidence is taken away', async () => {
    const files = staged;
    const raised = new Set(found.map(({ pattern }) => pattern));
    const kept = fc.array(fc.boolean(), { minLength: files.length, maxLength: files.length });
    await fc.assert(
      fc.asyncProperty(kept, async (keeps) => {
        const fewer = await diagnose(files.filter((_, at) => keeps[at]));
        const novel = fewer.filter(
          ({ pattern, confidence }) => confidence === 'confirmed' && !raised.has(pattern),
        );
        expect(novel.map(({ summary }) => summary)).toEqual([]);
      }),
      { ...options, numRuns: 3 },
    );
  });
});
