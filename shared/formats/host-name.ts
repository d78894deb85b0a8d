const IPV4 = /^\d+\.\d+\.\d+\.\d+$/;

/** The name that tools agree on: `node04[1]` and `Node04.example.org` are both `node04`. */
export function shortHost(name: string): string {
  if (IPV4.test(name)) return name;
  const end = name.search(/[.[]/);
  return (end > 0 ? name.slice(0, end) : name).toLowerCase();
}
