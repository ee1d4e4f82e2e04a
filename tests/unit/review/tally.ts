// Adds up what the stepper sees, for each shader and each setting of its constants.
import { SECTOR_BYTES } from '../../../src/simulator/costs.ts';
import { parse } from '../../../src/wgsl/parse.ts';
import { runKernel } from '../../../src/wgsl/run.ts';

const WIDTH = 32;
/** A warp that reads 32 neighbours from the middle of a sector fetches 1.25 times their size. */
const MOST_WASTE = 1.5;
const CONSTANT = /^const (\w+): \w+ = ([^;]+)/gm;

const unspecialised = (code) => code.replace(CONSTANT, '$1');

/** The files with an entry point, by the names that <Source> takes. */
export const KERNELS = Object.entries(
  import.meta.glob(['/src/**/*.wgsl', '!**/exercises/**', '!/src/{playground,components}/**'], {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
)
  .filter(([, source]) => source.includes('@compute'))
  .map(([path, source]) => ({
    file: path.replace(/^.src.(kernels|numerics|content.docs.chapters)./, ''),
    source,
  }));

function rowFor(code) {
  const kernel = KERNELS.find(({ source }) => unspecialised(code).includes(unspecialised(source)));
  const constants = [...code.matchAll(CONSTANT)].map(([, name, value]) => `${name}=${value}`);
  const program = parse(code);
  return {
    file: kernel?.file,
    program,
    constants,
    streams: new Map(),
    races: false,
    steps: 0,
    lanes: 0,
  };
}

export class Tally {
  /** By specialised source. A row has a stream for the loads, or the stores, of each variable. */
  rows = new Map();

  /** Runs a dispatch, and returns the buffers afterwards. Unless `counted`, only races are noted. */
  launch(code, launch, counted = true) {
    const row = this.rows.get(code) ?? rowFor(code);
    this.rows.set(code, row);
    function onRequest({ variable, space, write, sectors, conflicts }, words) {
      const name = `${write ? 'stores to' : 'loads of'} ${variable}`;
      const empty = { name, space, write, requests: 0, sectors: 0, fewest: 0, conflicts: 0 };
      const stream = row.streams.get(name) ?? empty;
      row.streams.set(name, stream);
      stream.requests++;
      stream.sectors += sectors.length;
      stream.conflicts += conflicts;
      if (space === 'storage') stream.fewest += Math.ceil((4 * new Set(words).size) / SECTOR_BYTES);
    }
    const { buffers, totals, races, fault } = runKernel(row.program, launch, {
      width: WIDTH,
      onRequest: counted ? onRequest : undefined,
    });
    if (fault) throw new Error(`${row.file}, line ${fault.line}: ${fault.message}`);
    row.races ||= races.length > 0;
    if (counted) row.steps += totals.steps;
    if (counted) row.lanes += totals.activeLanes / WIDTH;
    return buffers;
  }

  /** What would cost time on hardware, or give wrong answers there. */
  findings() {
    const found = [...this.rows.values()].flatMap(({ file, streams, races }) => [
      ...(races ? [`${file}: races`] : []),
      ...[...streams.values()].flatMap(({ name, requests, sectors, fewest, conflicts }) => {
        if (conflicts > 0) return `${file}: ${name} conflict`;
        const scatters = sectors > MOST_WASTE * fewest && sectors - fewest >= requests;
        return scatters ? `${file}: ${name} scatter` : [];
      }),
    ]);
    return [...new Set(found)].sort();
  }
}
