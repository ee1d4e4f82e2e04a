// A run on a busy machine, where threads wait for one another and all cores lose to one.
import { formatRatio } from '../../lab/format.ts';

/** On work that is large enough to share, noise alone leaves all cores above this share of one's speed. */
const LEAST_GAIN = 0.9;

/** In the place of a verdict that rests on all cores, where `gain`, their speed over one's, shows a busy machine. */
export function crowdedOut(gain: number | undefined, least = LEAST_GAIN): string | undefined {
  if (!gain || gain >= least) return undefined;
  return `all cores take ${formatRatio(1 / gain)} as long as one, as happens when other programs are using them. Close those and run again`;
}
