// Node and browsers both have these, but the ECMAScript library does not declare them.
declare class TextDecoder {
  decode(bytes: Uint8Array): string;
}

declare class TextEncoder {
  encode(text: string): Uint8Array;
}
