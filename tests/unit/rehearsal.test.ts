// Every measured figure after a made-up run of each kind of machine. The pictures are left in
// .cache/rehearsal/, since only a reader can tell whether the words agree with them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { find, placings } from '../places.ts';
import { badLabels } from './chart-text.ts';
import { figure } from './figure-harness.ts';
import { MACHINES, rehearse } from './rehearsal.ts';
import { snapshotOf, WIDTH } from './snapshot.ts';

const FOLDER = '.cache/rehearsal';
mkdirSync(FOLDER, { recursive: true });

const figures = await Promise.all(
  placings.flatMap(({ folder, figures }) =>
    figures.map(async (id) => {
      const [file] = find(`${folder}/tests/rehearsal.ts`);
      const { adjustments = {} } = file ? await import(/* @vite-ignore */ `../../${file}`) : {};
      return { id, adjust: adjustments[id], ...(await figure(id)) };
    }),
  ),
);

test.each(figures.filter(({ definition }) => definition.measures))(
  '$id is legible on each kind of machine',
  ({ id, definition, at, adjust }) => {
    const guess = definition.bet?.options[0].id;
    for (const machine of Object.keys(MACHINES)) {
      const live = rehearse(definition, machine, { adjust });
      for (const width of [334, WIDTH]) {
        const { svg, said, bet = '' } = at(definition.measures.onRun, { live, guess, width });
        const words = `${said} ${bet} Caption: ${definition.caption}`;
        const picture = snapshotOf({
          title: `${definition.title} (${machine})`,
          svg,
          said: words,
        });
        if (width === WIDTH) writeFileSync(`${FOLDER}/${id}-${machine}.svg`, picture);
        expect.soft(words + svg, machine).not.toMatch(/NaN|undefined|Infinity|∞/);
        expect.soft(badLabels(svg), `${machine} at ${width} px`).toEqual([]);
      }
    }
  },
);
