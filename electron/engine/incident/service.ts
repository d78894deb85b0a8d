import { existsSync } from 'node:fs';
import { mkdtemp, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import pLimit from 'p-limit';
import type { Handlers, ValidInputOf } from '@shared/api/call';
import type { incidentCalls, IncidentStatus } from '@shared/api/incident';
import type { JournalEntry, JournalEvent } from '@shared/api/journal';
import type { SiteProfile } from '@shared/api/site-profile';
import type { Workbench } from '../workbench';
import { copyTree } from './copy-tree';
import { adoptIncident, isIncident } from './import-incident';
import { Incident, type TextDetails } from './incident';
import { joinInside, makeNewFolder, timeName, writePrivateFile } from './private-files';
import { recentIncidents } from './recent';
import { CAPTURES_FOLDER } from './roots';
import { readSiteProfile, writeSiteProfile } from './site-profile';
import { readView, writeView } from './view';

type Upload = ValidInputOf<(typeof incidentCalls)['incident.upload']>['files'];

/** The open incident: what goes into it, and what the model is given to read. */
export class IncidentService {
  readonly handlers: Handlers<typeof incidentCalls> = {
    'incident.status': () => this.status(),
    'incident.open': ({ paths }) => this.open(paths),
    'incident.paste': ({ text, host }) => this.paste(text, host),
    'incident.upload': ({ files }) => this.upload(files),
    'incident.close': () => this.close(),
    'incident.rename': ({ title }) => this.rename(title),
    'incident.recent': recentIncidents,
    'incident.record': ({ event }) => this.record(event),
    'incident.journal': () => this.entries(),
    'incident.view': () => (this.incident ? readView(this.incident.folder) : {}),
    'incident.saveView': async ({ id, view }) => {
      if (this.incident?.summary.id === id) await writeView(this.incident.folder, view);
    },
    'incident.siteProfile': readSiteProfile,
    'incident.saveSiteProfile': async ({ profile }) => {
      await writeSiteProfile(profile);
      this.bench.events.emit('incident.siteProfileChanged', profile);
    },
  };

  /** Settles once the paths given at start are open, or listed among the problems. */
  readonly started: Promise<void>;

  private incident?: Incident;
  private starting: boolean;
  private problems: string[] = [];
  private readonly inTurn = pLimit(1);
  private readonly copies = pLimit(1);
  private copyCount = 0;

  constructor(private readonly bench: Workbench) {
    this.starting = bench.options.paths.length > 0;
    this.started = this.starting ? this.start() : Promise.resolve();
  }

  status(): IncidentStatus {
    const { starting, problems } = this;
    return { incident: this.incident?.summary, starting, copying: this.copyCount > 0, problems };
  }

  entries(): JournalEntry[] {
    return this.incident?.journal.entries ?? [];
  }

  siteProfile(): SiteProfile {
    return readSiteProfile();
  }

  /** Returns once the event is on the disk. */
  async record(event: JournalEvent): Promise<undefined> {
    await this.change('Untitled incident', (incident) => incident.journal.append(event));
  }

  /** An empty private folder in the incident. The title is for an incident that this starts. */
  newCaptureFolder(title = 'Live incident'): Promise<string> {
    return this.change(title, ({ folder }) =>
      makeNewFolder(path.join(folder, CAPTURES_FOLDER), timeName()),
    );
  }

  /** Loads a finished capture. One whose incident was closed meanwhile shows when that reopens. */
  async addCapture(folder: string): Promise<void> {
    if (path.dirname(path.dirname(folder)) !== this.incident?.folder) return;
    await this.record({ type: 'capture', name: path.basename(folder) });
    await this.load();
  }

  /** Keeps texts as evidence, and loads them. */
  async addTexts(texts: { name: string; text: string; details: TextDetails }[]): Promise<void> {
    await this.change('Pasted text', async (incident) => {
      for (const { name, text, details } of texts) await incident.addText(name, text, details);
    });
    await this.load();
  }

  async open(paths: string[]): Promise<undefined> {
    const files = paths.filter((each) => each !== '-').map((each) => path.resolve(each));
    const absent = files.filter((file) => !existsSync(file));
    const loose: string[] = [];
    for (const file of files.filter((each) => existsSync(each))) {
      if (await isIncident(file)) await this.resume(file);
      else loose.push(file);
    }
    for (const file of loose) {
      await this.change(path.basename(file), (into) => into.addOpened(file, loose.length === 1));
    }
    if (paths.includes('-')) {
      const text = await buffer(process.stdin);
      await this.change('Standard input', (into) => into.addText('stdin', text, { how: 'pasted' }));
    }
    await this.load().finally(() => void this.keepCopies());
    if (absent.length > 0) throw new Error(`There is no such file or folder: ${absent.join(', ')}`);
  }

  async dispose(): Promise<void> {
    await this.started;
    await this.inTurn(() => undefined);
    await this.copies(() => undefined);
  }

  private async start(): Promise<void> {
    await this.open(this.bench.options.paths).catch((error: Error) => this.complain(error.message));
    this.starting = false;
    this.announce();
  }

  private async resume(source: string): Promise<void> {
    const incident = await this.bench.tasks.run('Opening the incident', (work) =>
      adoptIncident(source, work),
    );
    await this.inTurn(() => this.show(incident));
  }

  private async paste(text: string, host?: string): Promise<undefined> {
    if (text.trim() === '') throw new Error('There is no text to add.');
    const details: TextDetails = { how: 'pasted', provenance: host ? { host } : undefined };
    await this.addTexts([{ name: 'paste', text, details }]);
  }

  private async upload(files: Upload): Promise<undefined> {
    const folder = await mkdtemp(path.join(tmpdir(), 'qtriage-upload-'));
    const tops = new Set<string>();
    for (const { path: name, base64, modifiedAt } of files) {
      const file = joinInside(folder, name.replace(/^\/+/, ''));
      await writePrivateFile(file, Buffer.from(base64, 'base64'));
      if (modifiedAt !== undefined) await utimes(file, modifiedAt, modifiedAt);
      tops.add(path.join(folder, path.relative(folder, file).split(path.sep)[0] ?? ''));
    }
    await this.open([...tops]);
  }

  private async close(): Promise<undefined> {
    await this.inTurn(() => this.show(undefined));
    await this.load();
  }

  private async rename(title: string): Promise<undefined> {
    await this.change(title, (incident) => incident.rename(title));
    this.announce();
  }

  /** Writes to the incident, which is started under this title if there is none. */
  private change<Result>(
    title: string,
    write: (incident: Incident) => Promise<Result>,
  ): Promise<Result> {
    return this.inTurn(async () => {
      try {
        const incident = this.incident ?? (await Incident.create(title));
        if (!this.incident) this.show(incident);
        return await write(incident);
      } catch (cause) {
        throw new Error(`Not saved: ${(cause as Error).message}`, { cause });
      } finally {
        this.bench.events.emit('incident.journalChanged', this.entries());
      }
    });
  }

  private show(incident: Incident | undefined): void {
    this.incident = incident;
    this.problems = [];
    this.announce();
    this.bench.events.emit('incident.journalChanged', this.entries());
  }

  private async load(): Promise<void> {
    const { roots, missing } = await this.inTurn(
      () => this.incident?.evidence() ?? { roots: [], missing: [] },
    );
    for (const name of missing) this.complain(`${name} is gone, and the incident has no copy.`);
    await this.bench.model.load(roots);
  }

  private async keepCopies(): Promise<void> {
    const { incident } = this;
    this.copyCount++;
    this.announce();
    await this.copies(async () => {
      for (const { origin, target } of incident?.pendingCopies() ?? []) {
        await this.bench.tasks
          .run('Keeping a copy of the evidence', (work) => copyTree(origin, target, work))
          .catch((error: Error) => this.complain(`No copy of ${origin} is kept: ${error.message}`));
      }
    });
    this.copyCount--;
    this.announce();
  }

  private complain(problem: string): void {
    if (!this.problems.includes(problem)) this.problems = [...this.problems, problem];
    this.announce();
  }

  private announce(): void {
    this.bench.events.emit('incident.changed', this.status());
  }
}
