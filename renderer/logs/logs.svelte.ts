import { tick, untrack } from 'svelte';
import type { PlacedLine } from '@shared/api/logs';
import type { Proof } from '@shared/evidence/proof';
import { shortHost } from '@shared/formats/host-name';
import type { Finding } from '@shared/patterns/finding';
import { engine } from '../core/engine';
import { currentPane } from '../core/pane';
import { query } from '../core/query.svelte';
import { type Place, selection } from '../core/selection.svelte';
import { Cursor } from './cursor.svelte';
import { LoadView } from './load.svelte';
import { Pins } from './pins.svelte';
import { Search } from './search.svelte';
import { LogSettings } from './settings.svelte';
import { Viewport } from './viewport.svelte';

/** Each is a search of all the logs. */
const JOBS_TRACED = 3;
const HISTOGRAM_BUCKETS = 240;

/**
 * The state of the logs pane, kept in step with the selection. Make it during set-up:
 * the pane is mounted afresh for each incident, so that no filter passes to the next.
 */
export class Logs {
  readonly settings = new LogSettings();
  readonly viewport = new Viewport(this.settings);
  readonly cursor = new Cursor(this.settings, this.viewport);
  readonly search = new Search(this.settings, this.viewport, this.cursor);
  readonly pins = new Pins(this.settings);
  readonly following = query('logs.following', () => ({}), ['logs.followingChanged']);
  readonly histogram = query(
    'logs.histogram',
    () => this.settings.status && { filter: this.settings.filter, buckets: HISTOGRAM_BUCKETS },
    ['logs.changed'],
  );
  readonly load = new LoadView(() => this.histogram.value);

  /** The lanes that have lines to show, from left to right. */
  readonly columns = $derived(
    this.settings.lanes.filter(({ id }) => this.viewport.page?.lanes.includes(id)),
  );

  private readonly pane = currentPane();
  private readonly viewKey = $derived(JSON.stringify([this.settings.filter, this.settings.merged]));
  private shown = { viewKey: '', job: undefined as string | undefined };
  private visited: Partial<Place> = {};

  constructor() {
    void engine.call('logs.status', {}).then((status) => (this.settings.status ??= status));
    $effect(() => engine.on('logs.changed', (status) => (this.settings.status = status)));
    $effect(() => {
      const { viewKey } = this;
      if (this.pane.visible && this.settings.status) untrack(() => void this.reload(viewKey));
    });
    $effect(() => {
      const { place } = selection;
      const finding = this.pins.findings.find(({ id }) => id === place.finding);
      if (!this.pane.visible || this.settings.status?.indexed !== 1) return;
      untrack(() => void this.visit({ ...place, finding: finding?.id }));
    });
  }

  /** Shows a line even if its lane is hidden or it is out of the range. */
  async showLine({ line, lane, wallTime }: PlacedLine): Promise<void> {
    const { settings } = this;
    // The line may be one of those that are folded.
    settings.foldRepeats = false;
    if (settings.hiddenLanes.includes(lane) && !settings.lane(lane)?.redundant)
      settings.showLane(lane, true);
    await this.showTime(wallTime, line);
  }

  async showProof(proof: Proof): Promise<void> {
    const [place] = await engine.call('logs.place', { proofs: [proof] });
    if (place) await this.showLine(place);
  }

  showRequestsOf(client: string): void {
    this.search.typed = { text: `request received from ${client},`, regex: false };
    this.settings.onlyMatches = true;
    this.load.below = 'lines';
  }

  async showTime(wallTime: number, line?: string): Promise<void> {
    if (this.load.showsSummary) {
      this.load.below = 'lines';
      await tick();
    }
    const { from = -Infinity, to = Infinity } = this.settings.range;
    if (wallTime < from || wallTime > to) this.settings.range = {};
    this.visited.moment = wallTime;
    selection.replace({ moment: wallTime });
    // The view is taken as shown, or its change would fetch the old place over the new.
    this.shown.viewKey = this.viewKey;
    await this.viewport.go({ line, wallTime }, 'middle');
    await this.cursor.show({ line, wallTime });
  }

  private async reload(viewKey: string): Promise<void> {
    const { viewport, cursor } = this;
    const before = this.shown;
    this.shown = { viewKey, job: selection.job };
    const isTailing = viewport.isAtEnd && (this.following.value?.length ?? 0) > 0;
    const stay = (): Promise<void> => (isTailing ? viewport.go({}) : viewport.refresh());
    if (viewKey === before.viewKey) {
      await stay();
    } else {
      cursor.forgetRows();
      const line = cursor.line;
      if (selection.job !== undefined && selection.job !== before.job) {
        cursor.clear();
        await viewport.go({ row: 0 });
      } else if (line && viewport.rowOf(line.key) !== undefined) {
        await viewport.go({ line: line.key, wallTime: line.wallTime }, 'middle');
      } else await stay();
    }
    if (this.settings.expression) await this.search.recount();
  }

  /** Its nodes, or else those whose MoMs logged its first jobs. */
  private async hostsOf({ nodes, jobs }: Finding): Promise<string[]> {
    if (nodes.length > 0) return nodes.map(shortHost);
    const firstRow = { merged: true, at: { row: 0 }, before: 0, after: 1 };
    const pages = await Promise.all(
      jobs
        .slice(0, JOBS_TRACED)
        .map((job) => engine.call('logs.page', { ...firstRow, filter: { job } })),
    );
    return this.settings.lanes
      .filter(({ id, kind }) => kind === 'mom' && pages.some(({ lanes }) => lanes.includes(id)))
      .flatMap(({ host }) => host ?? []);
  }

  /** Goes to whichever of the selection's moment, proof and finding is new. */
  private async visit({ moment, proof, finding }: Place): Promise<void> {
    const before = this.visited;
    this.visited = { moment, proof, finding };
    if (moment !== undefined && moment !== before.moment && moment !== this.cursor.line?.wallTime) {
      return this.showTime(moment);
    }
    const found = this.pins.findings.find(({ id }) => id === finding && id !== before.finding);
    if (finding !== before.finding)
      this.settings.findingHosts = found ? await this.hostsOf(found) : [];
    const proofs: Proof[] = proof && proof !== before.proof ? [proof] : [];
    proofs.push(...(found?.evidence ?? []));
    if (proofs.length === 0) return;
    const place = (await engine.call('logs.place', { proofs })).find((each) => each !== null);
    if (place) await this.showLine(place);
    else if (found?.since !== undefined) await this.showTime(found.since);
  }
}
