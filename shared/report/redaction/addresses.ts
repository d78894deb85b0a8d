const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1?\d?\d)`;
const HEX = '[0-9a-fA-F]';

// Torque's versions have four parts too.
const IPV4 = String.raw`(?<![A-Za-z\d.])(?<![Vv]ersion\W{0,4})${OCTET}(?:\.${OCTET}){3}(?!\.?\d)`;
const MAC = `${HEX}{2}(?::${HEX}{2}){5}`;
const GROUPS = `${HEX}{1,4}(?::${HEX}{1,4}){0,6}`;
const IPV6 = `${HEX}{4}(?::${HEX}{1,4}){7}|${HEX}{4}(?::${HEX}{1,4}){0,5}::${GROUPS}`;

/** IPv4, IPv6 and hardware addresses. */
export const ADDRESS = new RegExp(
  String.raw`${IPV4}|(?<!\w|${HEX}{2}:)(?:${IPV6}|${MAC})(?!:?\w)`,
  'g',
);

/** Loopback, "any" and netmasks say nothing of a site, and something of a fault. */
export function isSitesOwn(address: string): boolean {
  return !/^(?:127\.|0\.|255\.|00:00:00:00:00:00)/.test(address);
}
