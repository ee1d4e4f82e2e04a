import { defineExercise } from '#book/exercise';

export default defineExercise({
  title: 'Fewer threads than items',
  topic: 'First steps',
  order: 8,
  level: 'middling',

  sizes: [[50], [129], [700]],
  make([n], random) {
    const a = random(n);
    return { inputs: [a], expected: a.map((value) => value * value) };
  },
  workgroups: () => [2, 1, 1],
  markingSizes: [[128], [385]],
  picture: { size: [5] },
  storesOnce: true,
  fails: { starter: 'answer', wrong: 'race' },
});
