import { type ByteText, encode } from '../../evidence/byte-text';
import type { Entry } from '../../formats/entry';
import { shortHost } from '../../formats/host-name';
import { ADDRESS, isSitesOwn } from './addresses';
import { isFreeText, type Key, type NameKind } from './key';
import { type Position, POSITIONS } from './positions';
import { CUT_MARK, reversed, SHORTEST_UNMARKED_CUT, Spellings } from './spellings';
import { isOrdinary, isUniversal } from './vocabulary';

const AT_HOST = /(?<![\w.+$-])([\w.+$-]{0,64})@([A-Za-z](?:[\w.-]*\w)?)/g;
const QUALIFIED_HOST =
  /(?<![\w./-])[a-z][a-z\d-]*(?:\.[a-z][a-z\d-]*)+\.(?:com|org|net|edu|gov|mil|local|lan|internal|(?!sh|py|pl|so|gz|xz|rc|in|id)[a-z]{2})(?!\.?[\w-])/g;
const DOTTED = /(?<![\w.-])[A-Za-z][\w-]*(?:\.[a-z][a-z\d-]*){2,}/g;
const NUMBERED = /(?<![\w-])[A-Za-z][A-Za-z-]+\d{1,5}(?![A-Za-z\d])/g;
const SYSTEMD_UNIT = /\.(?:service|slice|scope|socket|timer)$/;

/** Punctuation at a name's ends gives nothing away, and is left where it is. */
function coreOf(name: ByteText): ByteText {
  return name.replace(/\t.*/, '').replace(/^[^A-Za-z\d\x80-\xff]+|[^A-Za-z\d\x80-\xff]+$/g, '');
}

/** A part of a string keeps the whole alive, and the whole may be a megabyte of log. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}

function namesIn(kind: NameKind, value: ByteText): ByteText[] {
  if (isFreeText(kind)) return [value];
  if (kind === 'host')
    return value.split(/[,+]/).map((each) => each.replace(/^[(*.]+|[/:[)].*/g, ''));
  return value.split(/[,: ]+/).map((each) => each.replace(/@.*/, ''));
}

/** Finds the names in evidence. Everything is read before any stand-in is given. */
export class Census {
  private readonly found = new Map<NameKind, Set<ByteText>>();
  /** From tables. Each is a name of its own only if no longer one starts with it. */
  private readonly stems = new Map<NameKind, Set<ByteText>>();
  /** What Torque leaves of a long job name: `...me_0123456789`. */
  private readonly endings = new Set<ByteText>();
  private readonly atHosts = new Set<ByteText>();
  private readonly dotted = new Set<ByteText>();
  private readonly numbered = new Set<ByteText>();
  private readonly queues = new Set<ByteText>();

  readText(text: ByteText): void {
    for (const position of POSITIONS) this.readPosition(position, text);
    for (const address of new Set(text.match(ADDRESS))) {
      if (isSitesOwn(address)) this.add('address', address);
    }
    for (const host of new Set(text.match(QUALIFIED_HOST))) this.add('host', host);
    for (const name of new Set(text.match(DOTTED))) this.dotted.add(detached(name));
    for (const name of new Set(text.match(NUMBERED))) this.numbered.add(detached(name));
    for (const address of new Set(text.match(AT_HOST))) this.atHosts.add(detached(address));
  }

  /** The parsers know the nodes of every format, and the cells of Maui's tables. */
  readEntry(entry: Entry): void {
    const note = (kind: NameKind, name: string | undefined): void => {
      const [first = ''] = namesIn(kind, encode(name ?? ''));
      this.add(kind, first, !entry.block.whole);
    };
    if (['node', 'maui-node', 'server', 'mom'].includes(entry.kind)) note('host', entry.name);
    if (entry.kind === 'job') note('user', entry.get('Job_Owner'));
    if (entry.kind === 'job' && !entry.block.whole) note('job', entry.get('Job_Name'));
    if (entry.kind === 'queue') this.queues.add(entry.name);
    if (entry.kind === 'maui-job' || entry.kind === 'process') note('user', entry.get('user'));
    if (entry.kind === 'maui-job') note('group', entry.get('group'));
  }

  add(kind: NameKind, written: ByteText, mayBeCut = false): void {
    const name = kind === 'address' ? written : coreOf(written);
    if (name === '') return;
    if (written.startsWith('...')) return void this.endings.add(detached(name));
    const isMarked = CUT_MARK.test(written);
    const isStem =
      mayBeCut && (isMarked || kind === 'host' || written.length >= SHORTEST_UNMARKED_CUT);
    const sets = isStem ? this.stems : this.found;
    const names = sets.get(kind) ?? new Set();
    if (!names.has(name)) sets.set(kind, names.add(detached(name)));
  }

  /** Gives a stand-in to every name that has none yet. */
  enterInto(key: Key): void {
    this.settleAtHosts(key);
    this.settleStems();
    this.settleEndings();
    this.settleSiblings();
    const names = [...this.found].flatMap(([kind, all]) =>
      [...all].flatMap((original) => (kind === 'host' ? partsOf(original) : [{ kind, original }])),
    );
    const domains = new Set(
      names.filter(({ kind }) => kind === 'domain').map((each) => each.original),
    );
    const underDomains = [...this.dotted].filter((name) =>
      domains.has(name.replace(/^[^.]*\./, '')),
    );
    key.addAll(
      [...names, ...underDomains.flatMap(partsOf)].filter(
        ({ kind, original }) => !isUniversal(kind, original) && !key.isStandIn(original),
      ),
    );
  }

  private readPosition({ kind, pattern, mayBeCut, isLoose }: Position, text: ByteText): void {
    const values = new Set<ByteText>();
    for (const [, , value = ''] of text.matchAll(pattern)) values.add(value);
    for (const name of [...values].flatMap((value) => namesIn(kind, value))) {
      if (!isLoose || !isOrdinary(kind, name)) this.add(kind, name, mayBeCut);
    }
  }

  /** `alice@head01` is a user on a host, `workq@head01` a queue, and `a.smith@uni.example` mail. */
  private settleAtHosts(key: Key): void {
    const known = (kind: NameKind): Set<ByteText> => {
      const kept = key.all().filter((each) => each.kind === kind);
      const names = [...(this.found.get(kind) ?? []), ...kept.map(({ original }) => original)];
      return new Set(names.map((name) => (kind === 'host' ? name.replace(/\..*/, '') : name)));
    };
    const [hosts, users] = [known('host'), known('user')];
    for (const address of this.atHosts) {
      const [user = '', host = ''] = address.split('@');
      if (SYSTEMD_UNIT.test(host) || host === 'default') continue;
      const [short = '', ...domain] = host.split('.');
      const isUser = /^[A-Za-z_]/.test(user) && !this.queues.has(user);
      const isMail = domain.length > 0 && !hosts.has(short);
      if (isMail && isUser && !users.has(user)) this.add('mail', address);
      else if (isUser && !isOrdinary('user', user)) this.add('user', user);
      if (isMail && domain.length === 1) this.add('domain', host);
      else this.add('host', host, true);
    }
    this.atHosts.clear();
  }

  /** Where `node0128` is a host, so is a `node0064` that only a message or a note mentions. */
  private settleSiblings(): void {
    const hosts = new Set([...(this.found.get('host') ?? [])].map(shortHost));
    const familyOf = (name: ByteText): string => name.replace(/\d+$/, '#');
    const families = new Set([...hosts].map(familyOf));
    for (const written of this.numbered) {
      const name = written.toLowerCase();
      if (families.has(familyOf(name)) && !hosts.has(name)) this.add('host', name);
    }
  }

  private settleEndings(): void {
    const backwards = new Spellings([...(this.found.get('job') ?? [])].map(reversed));
    for (const ending of this.endings) {
      if (backwards.longerThan(reversed(ending), 1).length === 0) this.add('job', ending);
    }
    this.endings.clear();
  }

  private settleStems(): void {
    for (const [kind, stems] of this.stems) {
      const whole = [...(this.found.get(kind) ?? [])];
      const spellings = new Spellings([...whole, ...stems]);
      for (const stem of stems) {
        const longer = spellings.longerThan(stem, 1).length > 0;
        // `node1` beside `node10` is a host of its own, and `head01.ex` is not.
        const isWholeHost = kind === 'host' && /^[^.]*\d$/.test(stem);
        if (!longer || isWholeHost) this.add(kind, stem);
      }
    }
    this.stems.clear();
  }
}

/** A host's own name and its domains have stand-ins apart, since tools print it with and without. */
function partsOf(host: ByteText): { kind: NameKind; original: ByteText }[] {
  if (host.search(ADDRESS) === 0) return [];
  const [short = '', ...labels] = host.split('.');
  const domains = labels.map((_, from) => labels.slice(from).join('.').toLowerCase());
  return [
    { kind: 'host' as const, original: short },
    ...domains
      .filter((domain, index) => index === 0 || domain.includes('.'))
      .map((original) => ({ kind: 'domain' as const, original })),
  ];
}
