// The figures and kernel exercises in both browsers, with WebGPU and without.
import { chapters, expect, figures, test as withPage } from '../browser/fixtures.ts';
import { badLabels } from '../browser/labels.ts';
import {
  alive,
  expectSoftwareLabelled,
  expectTimed,
  figuresToRun,
  runFigure,
} from '../browser/run-figure.ts';
import { sampleOf } from '../matrix.ts';
import { workKey } from '../../src/components/stored.ts';
import { exerciseSource } from '../places.ts';
import { test as firefox } from './firefox.ts';

const chromium = withPage.extend({ tab: ({ page }, use) => use(page) });

/** In the page: takes each control of a figure to its other end, and reports each picture. */
async function workControls(id) {
  const figure = document.getElementById(id);
  const settled = () => new Promise((resolve) => setTimeout(resolve));
  const pictures = [];
  async function look() {
    await settled();
    const picture = figure.querySelector('.be-picture');
    const { width, height } = picture.getBoundingClientRect();
    const text = picture.innerHTML + figure.querySelector('.be-verdict').textContent;
    pictures.push({ text, area: width * height });
  }
  figure.querySelector('.be-options button')?.click();
  [...figure.querySelectorAll('button')].find((b) => b.textContent === 'More settings')?.click();
  await look();
  for (const control of figure.querySelectorAll('.be-control')) {
    control.querySelector('input[type=radio]:not(:checked)')?.click();
    const field = control.querySelector('select, input[type=range]');
    if (field) {
      const other = field.options
        ? [...field.options].find((option) => !option.selected).value
        : field[field.value === field.min ? 'max' : 'min'];
      // Past React, which would otherwise take the new value for the old.
      Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), 'value').set.call(field, other);
      field.dispatchEvent(new Event('change', { bubbles: true }));
    }
    await look();
  }
  return pictures;
}

/** In the page: checks the stored work of an exercise. */
async function pressCheck(id) {
  const exercise = document.querySelector(`[data-exercise="${id}"]`);
  exercise.querySelector('.be-run').click();
  while (!exercise.dataset.passed) await new Promise((resolve) => setTimeout(resolve, 20));
  return exercise.querySelector('[role=status]').textContent;
}

async function workChapter(tab, path, webGpu) {
  await tab.goto(path);
  await tab.evaluate(alive);
  for (const { id, experiment } of figures.filter(
    ({ chapter }) => `${chapter}/` === (path || '/'),
  )) {
    const pictures = await tab.evaluate(workControls, id);
    for (const { text, area } of pictures) {
      expect(area, id).toBeGreaterThan(10_000);
      expect(text, id).not.toMatch(/NaN|undefined|Infinity/);
    }
    // A measured figure's controls may matter only to its Run.
    if (!experiment && pictures.length > 1)
      expect(new Set(pictures.map(({ text }) => text)).size, id).toBeGreaterThan(1);
  }

  expect(await tab.evaluate(badLabels)).toEqual([]);

  const exercises = await tab.evaluate(() =>
    [...document.querySelectorAll('[data-exercise]')].map((each) => each.dataset.exercise),
  );
  if (exercises.length === 0) return;
  const work = exercises.map((id) => {
    const language = exerciseSource(id, 'starter') ? 'wgsl' : 'cuda';
    const code = exerciseSource(id, 'solution', language);
    return [`break-even:exercise:${workKey(id, language)}`, JSON.stringify({ format: 1, code })];
  });
  await tab.evaluate((all) => all.forEach((each) => localStorage.setItem(...each)), work);
  await tab.goto(path);
  await tab.evaluate(alive);
  for (const id of exercises) {
    const where = webGpu ? /^Right.* on WebGPU’s software adapter/ : /^Right.* in the stepper/;
    expect(await tab.evaluate(pressCheck, id), id).toMatch(where);
  }
}

for (const [name, base] of Object.entries({ Chromium: chromium, Firefox: firefox })) {
  for (const webGpu of [true, false]) {
    const isFirefox = base === firefox;
    const test = base.extend({ webGpu: [webGpu, { scope: 'worker' }] });
    test.describe(`${name} ${webGpu ? 'with' : 'without'} WebGPU`, () => {
      // Each browser has every page once, and each page is tried with WebGPU in one of them.
      for (const path of sampleOf(['', ...chapters], 2, webGpu === isFirefox ? 0 : 1))
        test(`/${path} answers its controls`, ({ tab }) => workChapter(tab, path, webGpu));

      // Chromium runs figures with WebGPU in `npm test`, and every experiment in the least browser's drill.
      const withWebGpu = isFirefox ? sampleOf(figuresToRun(1), 2) : [];
      for (const figure of webGpu ? withWebGpu : sampleOf(figuresToRun(2), 4, isFirefox ? 1 : 3)) {
        test(`${figure.id} runs`, async ({ tab }) => {
          const outcome = await runFigure(tab, figure);
          // Firefox has no subgroups yet.
          const lacks = outcome.said.includes('does not offer subgroups') && 'gpu-subgroups';
          expectTimed(outcome, (variant, { side }) =>
            webGpu ? variant !== lacks : side === 'cpu',
          );
          expect(outcome.rows.length).toBeGreaterThan(0);
          if (outcome.rows.some((row) => row.ok)) expect(outcome.source).toBe('live');
          if (webGpu) expectSoftwareLabelled(outcome);
          else if (outcome.rows.some((row) => row.side === 'gpu'))
            expect(outcome.said).toMatch(/has no WebGPU|WebGPU is switched off/);
        });
      }
    });
  }
}
