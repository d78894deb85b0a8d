import { sum } from '../collections';
import type { Cohort, TraitKind } from './cohort';
import { type Contrast, failureRate, relativeRisk, surprise, Tally } from './contrast';

/** A trait that sets the victims apart. */
export interface Standout {
  trait: number;
  /** Traits that stood out only until this one's jobs were set aside. */
  companions: number[];
}

/** A node or property that stands out only through one user's jobs. */
export interface Alibi {
  trait: number;
  user: number;
  /** Everybody else's jobs. */
  rest: Contrast;
}

const MOST_SUSPECTS = 5;
const MOST_ALIBIS = 5;
/** The chance, over all traits together, of naming one where failures fall at random. */
const FALSE_ALARM_RATE = 0.005;
const FEWEST_VICTIMS = 3;
/** Among a million jobs, a difference can be certain and yet too small to matter. */
const LEAST_RISK = 1.5;
/** One planned test, at about one chance in a hundred. */
const CONFIRMING_SURPRISE = 3;
/** Of traits that pick out the same jobs, the first of these kinds is named. */
const PREFERENCE: TraitKind[] = [
  'user',
  'node',
  'queue',
  'property',
  'request',
  'hour',
  'time-of-day',
];

/** Names the strongest trait, sets its jobs aside, and looks again at those that are left. */
export class Ranking {
  readonly standouts: Standout[] = [];
  readonly alibis: Alibi[] = [];
  readonly whole: Tally;
  private readonly kinds: TraitKind[];

  constructor(private readonly cohort: Cohort) {
    this.kinds = Array.from({ length: cohort.traitCount }, (_, trait) => cohort.trait(trait).kind);
    this.whole = this.tally();
    let tally = this.whole;
    let candidates = this.candidates(tally);
    while (this.standouts.length < MOST_SUSPECTS) {
      const trait = candidates.find((each) => this.isToBlame(each, tally));
      if (trait === undefined) break;
      const standout: Standout = { trait, companions: [] };
      this.standouts.push(standout);
      tally = this.tally();
      const left = this.candidates(tally);
      standout.companions = candidates.filter((each) => each !== trait && !left.includes(each));
      candidates = left;
    }
  }

  private tally(counts: (traits: number[]) => boolean = () => true): Tally {
    const isExplained = (traits: number[]): boolean =>
      this.standouts.some(({ trait }) => traits.includes(trait));
    return new Tally(this.cohort, (traits) => !isExplained(traits) && counts(traits));
  }

  /** Wide jobs fail more and touch every node, so a node must also be worse than the other nodes. */
  private candidates(tally: Tally): number[] {
    const bar = Math.log(this.kinds.length / FALSE_ALARM_RATE);
    const all = this.kinds.map((kind, trait) => ({ kind, trait, contrast: tally.of(trait) }));
    const nodes = all.filter(({ kind }) => kind === 'node').map(({ contrast }) => contrast);
    const ofVictims = sum(nodes.map(({ victims }) => victims));
    const ofOthers = sum(nodes.map(({ others }) => others));
    const standsOut = (contrast: Contrast): boolean =>
      surprise(contrast) > bar && relativeRisk(contrast) >= LEAST_RISK;
    return all
      .filter(({ contrast }) => contrast.victims >= FEWEST_VICTIMS && standsOut(contrast))
      .filter(
        ({ kind, contrast }) => kind !== 'node' || standsOut({ ...contrast, ofVictims, ofOthers }),
      )
      .filter(({ trait }) => this.cohort.trait(trait).value !== '')
      .sort(
        (a, b) =>
          surprise(b.contrast) - surprise(a.contrast) ||
          PREFERENCE.indexOf(a.kind) - PREFERENCE.indexOf(b.kind),
      )
      .map(({ trait }) => trait);
  }

  /** The scheduler packs one user's jobs together, so hardware must fail other users' too. */
  private isToBlame(trait: number, tally: Tally): boolean {
    if (this.kinds[trait] !== 'node' && this.kinds[trait] !== 'property') return true;
    if (this.alibis.length >= MOST_ALIBIS || this.alibis.some((it) => it.trait === trait))
      return false;
    const user = this.mainUser(trait);
    if (this.cohort.trait(user).value === '') return true;
    const rest = this.tally((traits) => traits[0] !== user).of(trait);
    const failsOthers =
      rest.victims >= 2 &&
      surprise(rest) > CONFIRMING_SURPRISE &&
      failureRate(rest) > failureRate(tally.of(trait)) / 4;
    if (!failsOthers) this.alibis.push({ trait, user, rest });
    return failsOthers;
  }

  private mainUser(trait: number): number {
    const there = this.tally((traits) => traits.includes(trait));
    const users = this.kinds.flatMap((kind, user) => (kind === 'user' ? [user] : []));
    return users.reduce((a, b) => (there.of(b).victims > there.of(a).victims ? b : a));
  }
}
