import { setFloat16 } from '@petamoriken/float16';

const SETTERS: Record<string, (view: DataView, at: number, value: number, little: boolean) => void> = {
  b1: (view, at, value) => view.setUint8(at, value),
  u1: (view, at, value) => view.setUint8(at, value),
  i1: (view, at, value) => view.setInt8(at, value),
  u2: (view, at, value, little) => view.setUint16(at, value, little),
  i2: (view, at, value, little) => view.setInt16(at, value, little),
  u4: (view, at, value, little) => view.setUint32(at, value, little),
  i4: (view, at, value, little) => view.setInt32(at, value, little),
  u8: (view, at, value, little) => view.setBigUint64(at, BigInt(value), little),
  i8: (view, at, value, little) => view.setBigInt64(at, BigInt(value), little),
  f2: setFloat16,
  f4: (view, at, value, little) => view.setFloat32(at, value, little),
  f8: (view, at, value, little) => view.setFloat64(at, value, little),
};

export const DTYPES = Object.keys(SETTERS);

export function npyHeader(dictionary: string, version = 1): Buffer {
  const start = Buffer.alloc(version === 1 ? 10 : 12);
  const text = `${dictionary.padEnd(Math.ceil((start.length + dictionary.length + 1) / 64) * 64 - start.length - 1)}\n`;
  start.write('\x93NUMPY', 'latin1');
  start[6] = version;
  start.writeUInt16LE(text.length, 8);
  return Buffer.concat([start, Buffer.from(text)]);
}

/** What numpy.save writes. `values` are in C order; a complex entry is two of them. */
export function npyFile(
  descr: string,
  shape: number[],
  values: number[],
  { isFortran = false, version = 1 } = {},
): Buffer {
  const parts = descr[1] === 'c' ? 2 : 1;
  const bytes = Number(descr.slice(2)) / parts;
  const view = new DataView(new ArrayBuffer(values.length * bytes));
  for (const [index, value] of values.entries()) {
    let [rest, fortranIndex] = [Math.floor(index / parts), 0];
    for (const side of [...shape].reverse())
      [rest, fortranIndex] = [Math.floor(rest / side), fortranIndex * side + (rest % side)];
    const position = isFortran ? fortranIndex * parts + (index % parts) : index;
    SETTERS[parts === 2 ? `f${bytes}` : descr.slice(1)]?.(view, position * bytes, value, descr[0] !== '>');
  }
  const tuple = `(${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;
  const dictionary = `{'descr': '${descr}', 'fortran_order': ${isFortran ? 'True' : 'False'}, 'shape': ${tuple}, }`;
  return Buffer.concat([npyHeader(dictionary, version), Buffer.from(view.buffer)]);
}
