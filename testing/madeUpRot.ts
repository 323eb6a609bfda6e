/** The rows of a made-up sequence: values of both signs, none zero, all different. */
export function madeUpRows(frames: number, width: number): number[][] {
  return Array.from({ length: frames }, (_, frame) =>
    Array.from({ length: width }, (_, column) => (column % 3 === 2 ? -1 : 1) * (7 + 31 * column + 1000 * frame)),
  );
}

/** A `.ROT` file's text, laid out as MANEDIT saves it. The header gives the number of frames. */
export function madeUpRot(header = 'HC 3 900 1200', width = 27): string {
  const rows = madeUpRows(Number(header.split(' ')[1]), width);
  return `${header}\r\n${rows.map((row) => `${row.join(' ')} \r\n`).join('')}`;
}
