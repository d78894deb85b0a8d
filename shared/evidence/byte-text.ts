/**
 * A file's bytes as a string of one character per byte (Latin-1). Offsets are byte offsets, V8
 * stores it at a byte a character, and a value that qstat folded in mid-character can be joined
 * before it is decoded.
 */
export type ByteText = string;

const NOT_ASCII = /[\u0080-\uffff]/;
const decoder = new TextDecoder();
const encoder = new TextEncoder();

export function decode(bytes: ByteText): string {
  if (!NOT_ASCII.test(bytes)) return bytes;
  return decoder.decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

export function encode(text: string): ByteText {
  if (!NOT_ASCII.test(text)) return text;
  return Array.from(encoder.encode(text), (byte) => String.fromCharCode(byte)).join('');
}
