// What a figure is made of: its definition, the charts, and the way from rows to marks and words.
export { Awaiting } from '../components/charts/Awaiting.tsx';
export { BarChart, type Bar, type BarGroup } from '../components/charts/BarChart.tsx';
export { Block, Cells, type Rectangle } from '../components/charts/Block.tsx';
export { Canvas, Svg, useWidth } from '../components/charts/Canvas.tsx';
export { DotChart, type DotRow } from '../components/charts/DotChart.tsx';
export { LaneView } from '../components/charts/LaneView.tsx';
export { LineChart, type Point, type Series } from '../components/charts/LineChart.tsx';
export { LineLabels } from '../components/charts/LineLabels.tsx';
export { Listing } from '../components/charts/Listing.tsx';
export { MarkerChart, type MarkerGroup } from '../components/charts/MarkerChart.tsx';
export { MatrixGrid } from '../components/charts/MatrixGrid.tsx';
export { Pattern } from '../components/charts/Pattern.tsx';
export {
  endToEnd,
  Timeline,
  type Track,
  type TrackGroup,
  type Stretch,
} from '../components/charts/Timeline.tsx';
export { wantedBy, WordGrid } from '../components/charts/WordGrid.tsx';
export type { Axis } from '../components/charts/axis.ts';
export { along, type Pixel } from '../components/charts/ink.ts';
export { classesOf, type Look } from '../components/charts/marks.ts';
export { capitalised, imitated, labelOf, nameOf, titleOf } from '../components/charts/names.ts';
export {
  atLargestCommon,
  flopsOf,
  guessBand,
  lookOf,
  pairSeries,
  rateBar,
  rateOf,
  roundTripLevel,
  seriesOf,
  timeAxis,
} from '../components/charts/rows.ts';
export {
  bytesAxis,
  countAxis,
  finely,
  formatBandwidth,
  formatBytes,
  formatCount,
} from '../components/charts/sizes.ts';
export { slowdownSeries } from '../components/charts/slowdowns.ts';
export {
  apartFromImitation,
  hasRealGpu,
  isOwn,
  oursBeside,
  oursUntilRun,
  relatedRows,
  withoutImitation,
} from '../components/view/roles.ts';
export {
  defineFigure,
  type BetOption,
  type ClassPicture,
  type Dataset,
  type FigureDefinition,
  type Measures,
  type View,
} from '../components/view/definition.ts';
export {
  creditOf,
  publishedCredit,
  recordedCredit,
  type Publication,
} from '../components/view/credit.ts';
export { isOurs, OUR_MACHINE } from '../components/view/ours.ts';
export { coresParameter, countParameter, timeOrRate } from '../components/view/parameters.ts';
export { crowdedOut } from '../components/view/crowded.ts';
export { coresOf, cutShortAt, outcomeOf } from '../components/view/phrases.ts';
export { pictureState, usePictureState } from '../components/view/picture-state.ts';
export { caseOf, costOf } from '../lab/case.ts';
export {
  formatList,
  formatNumber,
  formatPercent,
  formatPower,
  formatRate,
  formatRatio,
  formatSeconds,
  formatWhole,
  wholeSteps,
} from '../lab/format.ts';
export type { Recording, Row, TimedRow } from '../lab/recording-schema.ts';
export { crossingSize, crossover, duels, timeOf, type Count, type Duel } from '../lab/verdict.ts';
export {
  doublings,
  type ChoiceParameter,
  type NumberParameter,
  type Schema,
  type Value,
  type Values,
  type ValuesOf,
} from '../runtime/parameters.ts';
export { precisionParameter } from '../runtime/precision.ts';
export { factOf, type RecordingOf, type RowOf, type TimedRowOf } from '../lab/rows.ts';
export type { CaseOf } from '../runtime/define-experiment.ts';
export type { Experiment, Span } from '../runtime/experiment.ts';
export { isOnGpu, LADDER, RUNGS, variantOf, type Side } from '../runtime/variants.ts';
export { askWorker } from '../components/worker/ask.ts';
