import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MOST_POINTS } from '../../src/numerics/points/parameters.ts';
import { readPoints } from '../../src/formats/points/read.ts';
import { BadInput, TooLarge } from '../../src/runtime/faults.ts';

async function read(contents) {
  const { positions, charges } = await readPoints(new Blob([contents]));
  return [...charges].map((charge, i) => [...positions.subarray(3 * i, 3 * i + 3), charge]);
}

const CLEAN = [
  [0.5, -1.25, 1200.5, 2],
  [3, 0.002, -7, -1.5],
];
const COMMAS = '0.5,-1.25,1200.5,2\n3,0.002,-7,-1.5\n';
const SPACES = COMMAS.replaceAll(',', ' ');
const TABS = COMMAS.replaceAll(',', '\t');
const GERMAN = COMMAS.replaceAll(',', ';').replaceAll('.', ',');
const eachLine = (text, change) => text.trim().split('\n').map(change).join('\n');
const lammps = (names, atoms) =>
  `ITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS xy xz yz\n${'0 9 0\n'.repeat(3)}ITEM: ATOMS ${names}\n${atoms}\n`;

test.each(
  Object.entries({
    commas: COMMAS,
    'commas and spaces': COMMAS.replaceAll(',', ', '),
    'padded spaces': eachLine(SPACES, (line) => `  ${line.replaceAll(' ', '   ')} `),
    tabs: `x\ty\tz\tq\n${TABS}`,
    'doubled tabs': TABS.replaceAll('\t', '\t\t'),
    'indented by a tab': eachLine(TABS, (line) => `\t${line}`),
    'semicolons and decimal commas': `X;Y;Z;Charge\r\n${GERMAN.replaceAll('\n', '\r\n')}`,
    'tabs and decimal commas': GERMAN.replaceAll(';', '\t'),
    'spaces and decimal commas': GERMAN.replaceAll(';', ' '),
    'quoted decimal commas': eachLine(GERMAN, (line) => `"${line.replaceAll(';', '","')}"`),
    'thousands beside decimals': `sep=;\n${GERMAN.replace('1200', '1.200')}`,
    'another order': 'Q,z,X,y\n2,1200.5,0.5,-1.25\n-1.5,-7,3,0.002',
    'units in the header': `x (m) y (m) z (m) charge (C)\n${SPACES}`,
    'a row of units': `pos_x,pos_y,pos_z,mass\nkpc,kpc,kpc,kg\n${COMMAS}`,
    'a header in a comment': '# made by numpy\n# q x y z\n2 0.5 -1.25 1200.5\n-1.5 3 0.002 -7',
    'a title, comments and empty rows': `Run 12,,,\n,,,\n# note\nx,y,z,q\n\n${COMMAS.replace('\n', ' # first\n,,,\n% more\n')}`,
    'a title without a header': `Charges from my third run\n2\n${SPACES}`,
    'a title that speaks of axes': `My points as x y z and charge\n${SPACES}`,
    'an index from pandas': `,x,y,z,q\n${eachLine(COMMAS, (line, i) => `${i},${line}`)}`,
    'row names from R': `"x" "y" "z" "q"\n${eachLine(SPACES, (line, i) => `"${i + 1}" ${line}`)}`,
    'columns that are not ours': `id,x,y,z,q,name\n${eachLine(COMMAS, (line, i) => `${i},${line},"a, b"`)}`,
    'a label on every line': eachLine(SPACES, (line) => `Na ${line}`),
    'two files joined': `x,y,z,q\n${COMMAS.replace('\n', '\nx,y,z,q\n')}`,
    'Fortran’s exponents': '5D-1 −1.25 1.2005E+03 +2\n3. 2e-3 -7 -1.5',
    'a byte-order mark': `\ufeffx,y,z,q\n${COMMAS}`,
    'UTF-16': Buffer.from(`\ufeff${TABS}`, 'utf16le'),
    'UTF-16 of digits alone, with no mark': Buffer.from(COMMAS, 'utf16le'),
    'the same, big-endian': Buffer.from(COMMAS, 'utf16le').swap16(),
    'µm in Latin-1': Buffer.from(`x;y;z;q\nµm;µm;µm;µC\n${GERMAN}`, 'latin1'),
    'a no-break space in Latin-1': Buffer.from(GERMAN.replace('1200', '1\xa0200'), 'latin1'),
    'the same, far down': Buffer.from(
      '#\n'.repeat(200_000) + GERMAN.replace('1200', '1\xa0200'),
      'latin1',
    ),
    'quoted line breaks': `id,"x\n(m)",y,z,q\n${eachLine(COMMAS, (line) => `"a\n\n# ""b"" c",${line}`)}`,
    'padded quotes': eachLine(COMMAS, (line) => `\t"${line.replaceAll(',', '", "')}" `),
    'inches in a label': eachLine(COMMAS, (line) => `5" disc,${line}`),
    'pandas’ column numbers': '0,1,2,3\n0.5,-1.25,1200.5,2\n3.0,0.002,-7.0,-1.5',
    'and its index': `,0,1,2,3\n${eachLine(COMMAS, (line, i) => `${i},${line}`)}`,
    'XYZ with numbered types': `2\n9 9 9\n${eachLine(SPACES, (line) => `8 ${line}`)}`,
    'extended XYZ': `2\nProperties=species:S:1:pos:R:3:charges:R:1:forces:R:3\n${eachLine(SPACES, (line) => `O ${line} 7 7 7`)}`,
    'a count above a table': `2\n${SPACES}`,
    LAMMPS: lammps(
      'id type xu yu zu q',
      eachLine(SPACES, (line) => `4 1 ${line}`),
    ),
    PLY: `ply\nformat ascii 1.0\nelement vertex 2\n${[...'xyzq'].map((name) => `property float ${name}\n`).join('')}element face 1\nproperty list uchar int v\nend_header\n${SPACES}3 0 1 1\n`,
    gzip: gzipSync(COMMAS),
  }),
)('%s gives the clean file’s points', async (_, contents) => {
  expect(await read(contents)).toEqual(CLEAN);
});

test.each([
  '1 2 3',
  'z,y,x\n3,2,1',
  'x y z vx vy vz\n1 2 3 7 8 9',
  'id;x;y;z\n9;1;2;3',
  '1\n\n6 1 2 3',
  'o cube\nv 1 2 3 0.5 0.5 0.5\nvn 0 0 1\nf 1 1 1',
])('%j is one point, with a charge of 1', async (contents) =>
  expect(await read(contents)).toEqual([[1, 2, 3, 1]]),
);

test.each([
  ['', /no points/],
  ['x,y,z\n', /^Line 1: no line of x, y and z/],
  ['1,2\n3,4', /^Line 2: it has 2 values/],
  ['1,2,3,4,5', /^Line 1: it has 5 values.*header/],
  ['1,2,abc\n4,5,6\n7,8,9', /^Line 1: “abc” is not a number/],
  ['x,y,z\n#DIV/0!,2,3\n4,5,6', /^Line 2: “#DIV\/0!” is not a number/],
  ['1 2 3\n4 NaN 6', /^Line 2: “NaN” is not a finite number/],
  ['1 2 3\n4 1e999 6', /^Line 2: “1e999” is too large/],
  ['x,y,z,q\n1,2,3,4\n\n5,6,7', /^Line 4: it has no charge/],
  ['x\ty\tz\tq\tid\n1\t2\t3\t4\t1\n\t6\t7\t8\t2', /^Line 3: it has no x/],
  ['1 2 3\n4 5 6\n7 8 9 1', /^Line 3: it has 4 values, where 3 belong/],
  ['x,y,q\n1,2,3', /^Line 1: the header has no column z/],
  ['x,y,z\nm,m,km\n1,2,3', /^Line 2: the axes are in both m and km/],
  ['x,y,z,X\n1,2,3,4', /^Line 1: the header has two columns for x/],
  ['x,y,z,Ladung\n1,2,3,4', /^Line 1: is “Ladung” the charge/],
  ['1,234\t2\t3', /^Line 1: the comma in “1,234” could mark decimals or thousands/],
  ['1,5;2;3\n1.234;2;3', /^Line 2: “1.234” reads as having a decimal point, but line 1/],
  ['name,x,y,z\na,1,2,3\nTotal,1,2,3', /^Line 3: this is a total/],
  ['%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 2', /Matrix Market/],
  ['PK\x03\x04', /spreadsheet/],
  ['1 2 3\n4 5 6\n7', /^Line 3: it has 1 value, where/],
  ['0,1,2\n5,7,9', /^Line 1: “0,1,2” could be a point, or the column numbers/],
  [[1, 2, 3, 4].map((i) => `${i},0.5,0.${i},7.5`).join('\n'), /^Line 1: .* x or an index/],
  ['id,x,y,z\n"a,1,2,3\nb,4,5,6', /^Line 2: a quote opens here and never closes/],
  ['x y z id\n1 2 3 "a\n4 5 6 b"\n7 8 9 c', /^Line 2: a quote opens here/],
  ['id,x,y,z\n"a\nb",1,2,3\nc,4,five,6', /^Line 4: “five”/],
  ['3\n\nH 1 2 3\nH 4 5 6', /^Line 1: it declares 3 points, but the file ends after 2/],
  ['1\n\n1 1 2 3\n'.repeat(2), /^Line 4: .* several frames/],
  [lammps('x y z', '1 2 3\n4 5 6').repeat(2), /^Line 10: .* several frames/],
  [lammps('id xs ys zs', '1 0 0 0\n2 1 1 1'), /scaled coordinates/],
  ['ply\nformat binary_little_endian 1.0\nelement vertex 1\nend_header\n', /PLY file is binary/],
  ['OFF\n2 0 0\n1 2 3\n4 5 6', /an OFF mesh/],
  ['ATOM      1  N   MET A   1      27.340  24.430   2.614  1.00  9.67', /a PDB/],
])('%j is refused with its line and cause', async (contents, message) => {
  const error = await read(contents).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BadInput);
  expect(error.message).toMatch(message);
});

test.each([
  [
    COMMAS,
    'a table with commas, from line 1: x, y and z are columns 1, 2 and 3, and the charge is column 4.',
  ],
  [
    'm;Z;Y;X\n1;2,5;3;4',
    'a table with semicolons and decimal commas, from line 2: x, y and z are columns “X”, “Y” and “Z”, and the charge is column “m”.',
  ],
  ['1\n\n6 1 2 3', 'XYZ: x, y and z are columns 2, 3 and 4, and every charge is 1.'],
])('%j says how it was read', async (contents, reading) => {
  expect((await readPoints(new Blob([contents]))).reading).toBe(`Read as ${reading}`);
});

const MASS_FIRST = '2 0.5 -1.25 1200.5\n-1.5 3 0.002 -7';

test.each([
  '# m x1 x2 x3',
  'm x1 x2 x3',
  '# mass[Msun] r0[pc] r1[pc] r2[pc]',
  '# mass, pos[0], pos[1], pos[2]',
  '% m x(1) x(2) x(3)',
  '# Format: mass x y z',
  '# 1:m 2:x 3:y 4:z',
  '# (1) mass (2) x (3) y (4) z',
  '# [0]=q, [1]=x, [2]=y, [3]=z',
  '#1_mass 2_x 3_y 4_z',
  '# A cluster\n# Column 1: mass (kg)\n# Column 2: x\n# Column 3: y\n# Column 4: z\n# seed 7',
  '# col 1 is the mass of each star\n# col 2 is the x position in pc\n# col 3: y\n# col 4: z',
  '#   1 MASS   Total\n#   2 X      Along\n#   3 Y      Across\n#   4 Z      Up',
])('the columns under %j are understood', async (legend) =>
  expect(await read(`${legend}\n${MASS_FIRST}`)).toEqual(CLEAN),
);

test.each([
  ['# Column 1: mass', MASS_FIRST],
  ['# 1: mass\n# 2-4: position', MASS_FIRST],
  ['# The first number is the mass', MASS_FIRST],
  ['# masses and positions of the stars', MASS_FIRST],
  ['# m x1 y1 z1', MASS_FIRST],
  ['# m a b c', MASS_FIRST],
  ['# m x y z vx vy vz', MASS_FIRST],
  ['# mass\n# x\n# y\n# z', MASS_FIRST],
  ['# kg m m m', MASS_FIRST],
  ['# Masse Ort1 Ort2 Ort3', MASS_FIRST],
  ['Masse;Ost;Nord;Hoch', MASS_FIRST.replaceAll(' ', ';')],
  ['# Each line has x, y, z and a radius', SPACES],
  ['# load east north up', MASS_FIRST],
  ['load east north up', MASS_FIRST],
  ['# load [kN] east [m] north [m] up [m]', MASS_FIRST],
  ['# point load, east, north, height above sea', MASS_FIRST],
  ['# load|east|north|up', MASS_FIRST],
  ['# Order: load east north up', MASS_FIRST],
  ['# 1:load 2:east 3:north 4:up', MASS_FIRST],
  ['# Column 1: load\n# Column 2: east\n# Column 3: north\n# Column 4: up', MASS_FIRST],
  ['# load\n# east\n# north\n# up', MASS_FIRST],
  ['# site load east north up', eachLine(MASS_FIRST, (line) => `A ${line}`)],
  ['# t bx by bz', MASS_FIRST],
  ['# Plummer sphere test data', SPACES],
  ['# radius angle height', '1 2 3'],
  ['# r theta phi', '1 2 3'],
  ['# ra dec distance', '1 2 3'],
  ['# x y mass', '1 2 3'],
  ['x (mm),y (mm),z (cm)', '1,2,3'],
])('the columns under %j are not guessed', async (legend, rows) =>
  expect(read(`${legend}\n${rows}`)).rejects.toThrow(/^Line \d: .*(not understood|both mm and cm)/),
);

test.each([
  '# Plummer sphere, total mass = 1, seed 42',
  '# positions in m, charges in C',
  '# 1. generate\n# 2. relax\n# 3. save',
  '# Stars of Omega Centauri',
  '# Run 12 final state',
  '# Author: Ada King Lovelace',
  '# made by my script',
  '# m m m kg',
  'V1 V2 V3 V4',
  'X1 X2 X3 X4',
])('the title %j changes nothing', async (title) =>
  expect(await read(`${title}\n${SPACES}`)).toEqual(CLEAN),
);

test('a title that could be a header is read once the header that the refusal asks for is there', async () => {
  const title = '# Plummer sphere test data';
  await expect(read(`${title}\n${SPACES}`)).rejects.toThrow(/Put a header .* “x y z q”/);
  expect(await read(`${title}\nx y z q\n${SPACES}`)).toEqual(CLEAN);
});

test('Fortran’s exponents of three digits are read, in the first row too', async () => {
  expect(await read(' 0.625-107 -0.15+121  0.25-100\n 0.1E+01  0.2E+01  0.3-101')).toEqual([
    [6.25e-108, -1.5e120, 2.5e-101, 1],
    [1, 2, 3e-102, 1],
  ]);
});

test('the point (0, 1, 2) is one where nothing else could be meant', async () => {
  for (const contents of ['x,y,z\n0,1,2\n3,4,5', '0 1 2\n3 4 5', '0,1,2'])
    expect((await read(contents))[0]).toEqual([0, 1, 2, 1]);
});

test('once a file has shown how it marks thousands, a whole number may have that mark', async () => {
  const expected = [[1200.5, 2500, -0.125, 1]];
  expect(await read('x,y,z\n"1,200.5","2,500",-0.125\n')).toEqual(expected);
  expect(await read('x;y;z\n1.200,5;2.500;-0,125\n')).toEqual(expected);
  await expect(read('x;y;z\n1.200,5;2.5;3\n')).rejects.toThrow(
    /“2.5” reads as having a decimal point/,
  );
});

test('any doubles survive being written with any separator, however many lines', async () => {
  const value = fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0);
  const rows = fc.array(fc.tuple(value, value, value, value), {
    minLength: 1,
    maxLength: 300,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(',', ';', '\t', ' '), async (points, separator) => {
      const text = points.map((row) => row.join(separator)).join('\n');
      expect(await read(separator === ';' ? text.replaceAll('.', ',') : text)).toEqual(points);
    }),
    { seed: 4, numRuns: 30 },
  );
});

test('one point past the limit is too many, and the limit is over two million @drill', async () => {
  const error = await read('1 2 3\n'.repeat(MOST_POINTS + 1)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TooLarge);
  expect(error.message).toMatch(/^Line 2097153: .* 2,097,152 points/);
});
