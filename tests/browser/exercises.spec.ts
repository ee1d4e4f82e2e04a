import { exerciseSource } from '../places.ts';
import { button, expect, open, test } from './fixtures.ts';

const SOLUTION = exerciseSource('add-vectors', 'solution', 'cuda');
const WGSL_SOLUTION = exerciseSource('add-vectors', 'solution');

async function bench(page, path = 'simt/', id = 'add-vectors') {
  await open(page, path);
  return page.locator(`[data-exercise=${id}]`);
}

async function type(page, exercise, text) {
  if (await button(exercise, 'Edit').isVisible()) await button(exercise, 'Edit').click();
  await exercise.getByRole('textbox').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

async function expectCheck(exercise, message) {
  await button(exercise, 'Check').click();
  await expect(exercise.getByRole('status')).toHaveText(message);
}

test.describe('without WebGPU, under a sub-path', () => {
  test.use({ site: 'bare' });

  test('a kernel is checked in the stepper, and the work survives a reload and a reset', async ({
    page,
  }) => {
    const exercise = await bench(page);
    await expectCheck(exercise, /At size 1: result\[0\] is 0/);
    await type(page, exercise, `// <img src=x onerror=alert(1)>\n${SOLUTION}`);
    await expectCheck(exercise, 'Right at all 3 sizes, in the stepper.');

    await bench(page);
    await expect(exercise).toContainText('// <img src=x onerror=alert(1)>');
    await button(exercise, 'Reset').click();
    await expect(exercise).toContainText('Your code here');
    await bench(page);
    await button(exercise, 'Undo reset').click();
    await expect(exercise).toContainText('a[i] + b[i]');
  });

  test('a bad kernel gets its line marked, and can be stepped through', async ({ page }) => {
    const exercise = await bench(page);
    await button(page.locator('.be-workbench'), 'WGSL').first().click();
    await type(page, exercise, WGSL_SOLUTION.replace('let i', 'while (true) { }\n  let i'));
    await expectCheck(exercise, /^Line 10, column \d+: Past a limit\. .*Does this loop end/);
    await expect(exercise.locator('.be-faulty-line')).toContainText('while (true)');

    await type(page, exercise, WGSL_SOLUTION.replace('i >= size.n', 'i > size.n'));
    await expectCheck(
      exercise,
      /^Line 12, column \d+: Invalid access\. .*Thread 1 of workgroup 0 uses index 1/,
    );
    await button(exercise, 'Step through it').click();
    await expect(exercise.locator('[aria-current=step]')).toContainText('result[i] =');
    await button(exercise, 'Step back').click();
    await expect(exercise.locator('[aria-current=step]')).toContainText('return');
  });

  test('a right answer that costs too much does not pass', async ({ page }) => {
    const exercise = await bench(page, 'coalescing/', 'deal-the-work');
    await expectCheck(
      exercise,
      /but with 1,024 sectors loaded. The goal is at most 256 sectors loaded/,
    );
    await expect(exercise).toHaveAttribute('data-passed', 'false');
  });
});

test('work stored in format 1 opens, and a browser that cannot store it says so', async ({
  page,
}) => {
  await page.addInitScript(() => {
    localStorage.setItem('break-even:exercise:add-vectors', '{"format":1,"code":"// Mine"}');
    Storage.prototype.setItem = (key) => {
      if (key.startsWith('break-even')) throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  const exercise = await bench(page);
  await expect(exercise).toContainText('// Mine');
  await type(page, exercise, '// Newer');
  await expect(exercise).toContainText('will not store your work');
});

test('the stepper figure plays, and a thread answers the pointer', async ({ page }) => {
  const masks = await open(page, 'simt/?lane-masks.step=4', 'lane-masks');
  await expect(masks).toContainText('On line 8, 4 of 8 lanes are active');
  await button(masks, 'Play').click();
  await expect(masks).toContainText('On line 12, 8 of 8 lanes are active');
  await expect(button(masks, 'Play')).toBeVisible();

  const grid = page.locator('#thread-grid');
  await grid.locator('.be-cell').last().hover();
  await expect(grid).toContainText('= global id (11, 5)');
});
