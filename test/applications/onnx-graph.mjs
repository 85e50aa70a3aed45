// Writes an ONNX model as protocol buffers. The field numbers are those of onnx.proto.
const [FLOAT, INT64] = [1, 7];
const [ATTRIBUTE_INT, ATTRIBUTE_STRING, ATTRIBUTE_INTS] = [2, 3, 7];
const [IR_VERSION, OPSET] = [9, 20];

function varint(number) {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(number));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return [...bytes, Number(rest)];
}

/** A value is a whole number, a text, or bytes such as another message's. */
function field(number, value) {
  if (typeof value === 'number') return [...varint(number << 3), ...varint(value)];
  const bytes = typeof value === 'string' ? new TextEncoder().encode(value) : value;
  return [...varint((number << 3) | 2), ...varint(bytes.length), ...bytes];
}

/** From field numbers to values. An array repeats its field. */
const message = (fields) =>
  Uint8Array.from(
    Object.entries(fields).flatMap(([number, values]) => [values].flat().flatMap((value) => field(number, value))),
  );

function attribute([name, value]) {
  if (Array.isArray(value)) return message({ 1: name, 8: value, 20: ATTRIBUTE_INTS });
  if (typeof value === 'string') return message({ 1: name, 4: value, 20: ATTRIBUTE_STRING });
  return message({ 1: name, 3: value, 20: ATTRIBUTE_INT });
}

function floatValue(name, shape) {
  const dimensions = shape ? message({ 1: shape.map((length) => message({ 1: length })) }) : [];
  return message({ 1: name, 2: message({ 1: message({ 1: FLOAT, 2: dimensions }) }) });
}

/** Each method that adds a value returns its name. */
export class Graph {
  #inputs = [];
  #constants = [];
  #nodes = [];

  input(name, shape) {
    this.#inputs.push(floatValue(name, shape));
    return name;
  }

  constant(data, shape = [data.length]) {
    const name = `constant${this.#constants.length}`;
    const type = data instanceof Float32Array ? FLOAT : INT64;
    this.#constants.push(message({ 1: shape, 2: type, 8: name, 9: new Uint8Array(data.buffer) }));
    return name;
  }

  integers(values) {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  node(operator, inputs, attributes = {}) {
    const name = `${operator}${this.#nodes.length}`;
    this.#nodes.push(
      message({ 1: inputs, 2: name, 3: name, 4: operator, 5: Object.entries(attributes).map(attribute) }),
    );
    return name;
  }

  toModel(outputs) {
    const results = outputs.map((name) => floatValue(name));
    const graph = message({ 1: this.#nodes, 2: 'graph', 5: this.#constants, 11: this.#inputs, 12: results });
    return message({ 1: IR_VERSION, 7: graph, 8: message({ 2: OPSET }) });
  }
}
