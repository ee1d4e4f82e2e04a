// Times contestants in turns, so that a noisy machine slows them all alike.
import { columns } from '../src/cli/report.ts';
import { formatRate, formatSeconds } from '../src/lab/format.ts';
import { quantile, secondsFor } from '../src/runtime/clock.ts';

export interface Contestant {
  name: string;
  /** What it chose, if it tunes itself. */
  note?: string;
  /** Does the work once, and returns when its result exists. */
  run(): unknown;
  /** For a peer in another process, which reports its own seconds from `run`. */
  timesItself?: boolean;
  /** Throws unless the latest result is right. */
  check(): Promise<void> | void;
}

export interface Goal {
  ours: string;
  /** Whichever of these is the fastest. */
  against: readonly string[];
  atLeast?: number;
}

export interface Race {
  title: string;
  /** Without them, times are shown and not rates. */
  flops?: number;
  rounds: number;
  /** For work that takes so long that it warms itself up. */
  warmUpRounds?: number;
  contestants: readonly Contestant[];
  goals: readonly Goal[];
}

/** What a `*.bench.ts` file exports as `races`, by name. Each returns how many goals it missed. */
export type Races = Record<string, () => Promise<number>>;

const WARM_UP_ROUNDS = 3;

/** Prints the rates and the ratios, and returns the number of goals missed. */
export async function race(written: Race): Promise<number> {
  const { title, flops, rounds, warmUpRounds = WARM_UP_ROUNDS, contestants, goals } = written;
  const times: Record<string, number[]> = Object.fromEntries(
    contestants.map(({ name }) => [name, []]),
  );
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const each of contestants) {
      const seconds = each.timesItself
        ? Number(await each.run())
        : await secondsFor(() => each.run());
      if (round >= 0) times[each.name].push(seconds);
    }
  }
  for (const contestant of contestants) await contestant.check();

  const median = (name: string): number => quantile(times[name], 0.5);
  const lines = contestants.map(({ name, note }) => [
    `  ${name}`,
    `${flops ? formatRate(flops / median(name)) : formatSeconds(median(name))}  ${note ?? ''}`,
  ]);
  let missed = 0;
  for (const { ours, against, atLeast } of goals) {
    const [peer] = [...against].sort((a, b) => median(a) - median(b));
    const ratios = times[peer].map((seconds, round) => seconds / times[ours][round]);
    const [low, ratio, high] = [0.25, 0.5, 0.75].map((q) => quantile(ratios, q));
    const met = ratio >= (atLeast ?? 0);
    if (!met) missed++;
    const goal = atLeast ? `; goal ${atLeast}×, ${met ? 'met' : 'MISSED'}` : '';
    const quartiles = `quartiles ${low.toFixed(2)} to ${high.toFixed(2)}`;
    lines.push([`  ${ours} against ${peer}`, `${ratio.toFixed(2)}× (${quartiles})${goal}`]);
  }
  console.log(`\n${title}\n${columns(lines)}`);
  return missed;
}
