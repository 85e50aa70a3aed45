import { readSync } from 'node:fs';
import { getFloat16 } from '@petamoriken/float16';

/** Why a file cannot serve as data, in words for its user. */
export class NpyError extends Error {}

type Getter = (view: DataView, offset: number, isLittleEndian: boolean) => number;

/** By NumPy's kind and size in bytes. */
const GETTERS: Record<string, Getter> = {
  b1: (view, offset) => Number(view.getUint8(offset) !== 0),
  i1: (view, offset) => view.getInt8(offset),
  u1: (view, offset) => view.getUint8(offset),
  i2: (view, offset, little) => view.getInt16(offset, little),
  u2: (view, offset, little) => view.getUint16(offset, little),
  i4: (view, offset, little) => view.getInt32(offset, little),
  u4: (view, offset, little) => view.getUint32(offset, little),
  i8: (view, offset, little) => Number(view.getBigInt64(offset, little)),
  u8: (view, offset, little) => Number(view.getBigUint64(offset, little)),
  f2: getFloat16,
  f4: (view, offset, little) => view.getFloat32(offset, little),
  f8: (view, offset, little) => view.getFloat64(offset, little),
};

export interface NpyHeader {
  /** Of one number, as in "f8". A complex array has floats, two for each entry. */
  dtype: string;
  numberBytes: number;
  get: Getter;
  isLittleEndian: boolean;
  isFortran: boolean;
  isComplex: boolean;
  shape: number[];
  /** How many numbers there are. */
  count: number;
  dataOffset: number;
}

const MAGIC = '\x93NUMPY';
const MAX_HEADER_BYTES = 2 ** 16;

export function readNpyHeader(file: number, fileBytes: number): NpyHeader {
  const { text, dataOffset } = readHeaderText(file, fileBytes);
  const field = (name: string, value: RegExp): string | undefined =>
    new RegExp(`['"]${name}['"]\\s*:\\s*${value.source}`).exec(text)?.[1];
  if (field('descr', /(\[)/)) throw new NpyError('It holds a structured array. Save each field as a plain array.');
  const descr = field('descr', /['"]([^'"]*)['"]/);
  const order = field('fortran_order', /(True|False)/);
  const sides = field('shape', /\(([\d\sL,]*)\)/);
  if (descr === undefined || order === undefined || sides === undefined)
    throw new NpyError('Its header lacks a readable descr, fortran_order or shape. Save it again with numpy.save.');

  const [, byteOrder, kind, size] = /^([<>|=]?)([a-zA-Z])(\d*)$/.exec(descr) ?? [];
  if (kind === 'O') throw new NpyError('It holds pickled Python objects. Save an array of numbers.');
  const isComplex = kind === 'c';
  const numberBytes = Number(size) / (isComplex ? 2 : 1);
  const dtype = `${isComplex ? 'f' : kind}${numberBytes}`;
  const get = GETTERS[dtype];
  if (!get)
    throw new NpyError(
      `Its dtype "${descr.slice(0, 40)}" is no bool, or number of up to 64 bits. Convert it with astype().`,
    );

  const shape = (sides.match(/\d+/g) ?? []).map(Number);
  if (shape.includes(0)) throw new NpyError(`Its array, of shape (${shape.join(', ')}), is empty.`);
  const count = shape.reduce((product, side) => product * side, isComplex ? 2 : 1);
  const [needed, held] = [count * numberBytes, fileBytes - dataOffset];
  if (held < needed)
    throw new NpyError(`It is truncated: its shape takes ${needed} bytes of data, and it has ${held}.`);
  if (held > needed) throw new NpyError(`It has ${held - needed} bytes after its array. Save one array to a file.`);
  const [isLittleEndian, isFortran] = [byteOrder !== '>', order === 'True'];
  return { dtype, numberBytes, get, isLittleEndian, isFortran, isComplex, shape, count, dataOffset };
}

function readHeaderText(file: number, fileBytes: number): { text: string; dataOffset: number } {
  const start = Buffer.alloc(MAX_HEADER_BYTES);
  readSync(file, start, 0, start.length, 0);
  const magic = start.toString('latin1', 0, Math.min(MAGIC.length, fileBytes));
  if (magic.startsWith('PK')) throw new NpyError('It is an .npz archive. Save each array by itself, with numpy.save.');
  if (!MAGIC.startsWith(magic)) throw new NpyError('It does not start as one. For raw bytes, use "blob".');
  const version = start.readUInt8(MAGIC.length);
  const [textOffset, textBytes] = version === 1 ? [10, start.readUInt16LE(8)] : [12, start.readUInt32LE(8)];
  if (fileBytes > MAGIC.length && (version < 1 || version > 3))
    throw new NpyError(`Its format version is ${version}, and only 1 to 3 are known.`);
  const dataOffset = textOffset + textBytes;
  if (dataOffset > fileBytes) throw new NpyError('It is truncated inside its header.');
  if (dataOffset > MAX_HEADER_BYTES)
    throw new NpyError(`Its header has ${textBytes} bytes, which only a structured array needs. Save a plain array.`);
  return { text: start.toString('latin1', textOffset, dataOffset), dataOffset };
}
