// A figure as a file that stands alone: its picture with the styles written in, and its words as text.
const SVG = 'http://www.w3.org/2000/svg';
const FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif';
const MARGIN = 20;
const PNG_SCALE = 3;
const STYLES = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-opacity',
  'stroke-dasharray',
  'stroke-linecap',
  'stroke-linejoin',
  'opacity',
  'paint-order',
  'font-family',
  'font-size',
  'font-weight',
  'font-style',
  'text-anchor',
  'dominant-baseline',
  'vector-effect',
  'display',
];

export interface Words {
  title: string;
  /** The verdicts, what it took to settle a solver's answer, and the caption. */
  paragraphs: readonly string[];
  credits: readonly string[];
}

function make(
  name: string,
  attributes: Record<string, string | number>,
  text?: string,
): SVGElement {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  if (text) element.textContent = text;
  return element;
}

/** A browser computes a mixed colour as `color(srgb …)`, which other programs paint black. */
function portable(value: string): string {
  return value.replace(/color\(srgb ([^)]*)\)/g, (_, parts: string) => {
    const [red, green, blue, alpha = 1] = parts.split(/[ /]+/).map(Number);
    return `rgba(${[red, green, blue].map((part) => Math.round(255 * part)).join(', ')}, ${alpha})`;
  });
}

function styledCopy(original: SVGElement): SVGElement {
  const copy = original.cloneNode(true) as SVGElement;
  const copies = [copy, ...copy.querySelectorAll('*')];
  for (const [i, element] of [original, ...original.querySelectorAll('*')].entries()) {
    const [style, above] = [element, element.parentElement ?? element].map((each) =>
      getComputedStyle(each),
    );
    for (const name of STYLES) {
      const value = style.getPropertyValue(name).replace(/^currentcolor$/i, style.color);
      const isInherited = i > 0 && name !== 'opacity' && value === above.getPropertyValue(name);
      if (!isInherited || copies[i].hasAttribute(name))
        copies[i].setAttribute(name, portable(value));
    }
    for (const name of ['class', 'role', 'tabindex']) copies[i].removeAttribute(name);
  }
  return copy;
}

function wordAt(x: number, y: number, style: CSSStyleDeclaration, word: string): SVGElement {
  const font = ['font-family', 'font-size', 'font-weight'].map((name): [string, string] => [
    name,
    style.getPropertyValue(name),
  ]);
  return make(
    'text',
    { x, y, dy: '0.35em', fill: portable(style.color), ...Object.fromEntries(font) },
    word,
  );
}

/** Charts are copied. What is HTML, such as the stepper's table, is redrawn as boxes and text. */
function drawn(node: Node, origin: DOMRect, zoom: number): SVGElement[] {
  const placed = ({ left, top, width, height }: DOMRect): Record<string, number> => ({
    x: (left - origin.left) / zoom,
    y: (top - origin.top) / zoom,
    width: width / zoom,
    height: height / zoom,
  });
  if (node instanceof SVGElement) {
    const copy = styledCopy(node);
    for (const [name, value] of Object.entries(placed(node.getBoundingClientRect())))
      copy.setAttribute(name, String(value));
    return [copy];
  }
  if (node instanceof HTMLElement) {
    if (node.getClientRects().length === 0 || node.matches('button')) return [];
    const fill = portable(getComputedStyle(node).backgroundColor);
    const box =
      fill === 'rgba(0, 0, 0, 0)'
        ? []
        : [make('rect', { ...placed(node.getBoundingClientRect()), fill })];
    // A listing's line numbers are drawn by its style sheet, and are no part of its text.
    const { x, y } = placed(node.getBoundingClientRect());
    const before = getComputedStyle(node, '::before');
    const number =
      node.dataset.line &&
      wordAt(
        x + parseFloat(before.width) - parseFloat(before.paddingRight),
        y + parseFloat(before.lineHeight) / 2,
        before,
        node.dataset.line,
      );
    if (number) number.setAttribute('text-anchor', 'end');
    return [
      ...box,
      ...(number ? [number] : []),
      ...[...node.childNodes].flatMap((child) => drawn(child, origin, zoom)),
    ];
  }
  if (!(node instanceof Text) || !node.parentElement || !node.data.trim()) return [];
  const style = getComputedStyle(node.parentElement);
  // Word by word, since the text may wrap.
  return [...node.data.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const { x, y, height } = placed(range.getBoundingClientRect());
    return wordAt(x, y + height / 2, style, word);
  });
}

function wrapped(text: string, font: string, width: number): string[] {
  const ruler = document.createElement('canvas').getContext('2d');
  if (ruler) ruler.font = font;
  const lines: string[] = [];
  for (const word of text.split(/[ \n]+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && (ruler?.measureText(longer).width ?? 0) <= width)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export function svgOf(figure: HTMLElement, { title, paragraphs, credits }: Words): string {
  const picture = figure.querySelector<HTMLElement>('.be-picture > *') ?? figure;
  const origin = picture.getBoundingClientRect();
  const width = picture.offsetWidth;
  const zoom = origin.width / width;
  const { color, backgroundColor } = getComputedStyle(figure);
  const parts: SVGElement[] = [];
  let y = 0;
  function write(text: string, size: number, weight = 'normal'): void {
    for (const line of wrapped(text, `${weight} ${size}px ${FONT}`, width)) {
      y += 1.35 * size;
      parts.push(make('text', { y, fill: color, 'font-size': size, 'font-weight': weight }, line));
    }
    y += 0.6 * size;
  }

  write(title, 17, 'bold');
  const group = make('g', { transform: `translate(0 ${y + 6})` });
  group.append(...drawn(picture, origin, zoom));
  parts.push(group);
  y += origin.height / zoom + 12;
  for (const text of paragraphs) write(text, 13.5);
  for (const text of credits) write(text, 11);

  const size = { width: width + 2 * MARGIN, height: Math.ceil(y) + 2 * MARGIN };
  const svg = make('svg', {
    ...size,
    viewBox: `${-MARGIN} ${-MARGIN} ${size.width} ${size.height}`,
    'font-family': FONT,
  });
  svg.append(
    make('title', {}, title),
    make('rect', { x: -MARGIN, y: -MARGIN, ...size, fill: backgroundColor }),
    ...parts,
  );
  // XML has no way to write most control characters, which a stranger's text could hold.
  return new XMLSerializer().serializeToString(svg).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}
