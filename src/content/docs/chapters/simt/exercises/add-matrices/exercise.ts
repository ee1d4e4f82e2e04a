import { cover, defineExercise } from '#book/exercise';

export default defineExercise({
  title: 'Add two matrices',
  topic: 'First steps',
  order: 5,
  level: 'easy',
  sizes: [
    [8, 8],
    [3, 21],
    [19, 5],
  ],
  markingSizes: [
    [1, 9],
    [17, 12],
  ],
  workgroups: ([rows, cols], shape) => cover([cols, rows], shape),
  make([rows, cols], random) {
    const a = random(rows * cols);
    const b = random(rows * cols);
    return { inputs: [a, b], expected: a.map((value, i) => value + b[i]) };
  },
  picture: { size: [2, 3], columns: [3, 3, 3] },
  storesOnce: true,
  fails: { starter: 'answer', wrong: 'race' },
});
