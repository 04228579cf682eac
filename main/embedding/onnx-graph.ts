import protobuf from 'protobufjs';

/** The few fields of the ONNX file format that a plain graph needs, by their standard numbers. */
const FORMAT = `
  syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
  message Opset { optional string domain = 1; optional int64 version = 2; }
  message Graph { repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
                  repeated Port inputs = 11; repeated Port outputs = 12; }
  message Node { repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
                 repeated Attribute attributes = 5; optional string domain = 7; }
  message Attribute { optional string name = 1; optional int64 integer = 3; optional int32 type = 20; }
  message Tensor { repeated int64 shape = 1; optional int32 type = 2; optional string name = 8;
                   optional bytes bytes = 9; }
  message Port { optional string name = 1; optional PortType type = 2; }
  message PortType { optional TensorType tensor = 1; }
  message TensorType { optional int32 type = 1; }`;

export const ELEMENT = { Float32Array: 1, Uint8Array: 2, Int8Array: 3, BigInt64Array: 7 } as const;
const INTEGER_ATTRIBUTE = 2;
const CONTRIB_DOMAIN = 'com.microsoft';
const CONTRIB_OPERATORS = new Set([
  'DynamicQuantizeMatMul',
  'MatMulNBits',
  'MultiHeadAttention',
  'RotaryEmbedding',
]);

type Values = Float32Array | Uint8Array | Int8Array | BigInt64Array;

/** Writes an ONNX graph one operator at a time. Each method returns the name of the value it adds. */
export class OnnxGraph {
  private readonly nodes: object[] = [];
  private readonly constants: object[] = [];

  constant(values: Values, shape = [values.length]): string {
    const name = `constant${this.constants.length}`;
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.constants.push({ name, shape, bytes, type: ELEMENT[values[Symbol.toStringTag]] });
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  apply(
    operator: string,
    inputs: string[],
    attributes: Record<string, number> = {},
    output = `${operator}${this.nodes.length}`,
  ): string {
    this.nodes.push({
      operator,
      domain: CONTRIB_OPERATORS.has(operator) ? CONTRIB_DOMAIN : '',
      inputs,
      outputs: [output],
      attributes: Object.entries(attributes).map(([name, integer]) => ({
        name,
        integer,
        type: INTEGER_ATTRIBUTE,
      })),
    });
    return output;
  }

  /** The bytes of a model that takes token ids and returns floats. */
  encode(input: string, output: string): Uint8Array {
    const port = (name: string, type: number) => [{ name, type: { tensor: { type } } }];
    const graph = {
      name: 'encoder',
      nodes: this.nodes,
      constants: this.constants,
      inputs: port(input, ELEMENT.BigInt64Array),
      outputs: port(output, ELEMENT.Float32Array),
    };
    const opsets = [
      { domain: '', version: 17 },
      { domain: CONTRIB_DOMAIN, version: 1 },
    ];
    return protobuf.parse(FORMAT).root.lookupType('Model').encode({ irVersion: 8, graph, opsets }).finish();
  }
}
