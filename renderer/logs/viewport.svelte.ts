import { tick } from 'svelte';
import type { CallInput } from '@shared/api/contract';
import type { LogExpression, LogLine, LogPage, LogTarget } from '@shared/api/logs';
import { engine } from '../core/engine';
import { messageOf } from '../core/notices.svelte';
import type { LogSettings } from './settings.svelte';

/** Rows drawn beyond each edge. The browser scrolls through them while the next are fetched. */
const MARGIN_ROWS = { least: 6, most: 24 };

/** `stay` is for the same rows fetched again: what is on the screen must not move. */
type Placement = 'top' | 'middle' | 'stay';

interface Move {
  target: () => LogTarget;
  placement: Placement;
  isToEnd: boolean;
  done: (() => void)[];
}

/** A row that has not changed stays the same object, and is then not drawn again. */
function withKnownRows(page: LogPage, old: LogPage | undefined): LogPage {
  const known = Object.fromEntries((old?.rows ?? []).map((row) => [JSON.stringify(row), row]));
  return { ...page, rows: page.rows.map((row) => known[JSON.stringify(row)] ?? row) };
}

/**
 * A window of rows onto a view of any length. Browsers cannot scroll an element of more than a
 * million or two rows, so the element holds only the rows near the screen, and is refilled.
 */
export class Viewport {
  page = $state.raw<LogPage>();
  error = $state<string>();
  loading = $state(false);
  /** The first row on the screen, and how many are. */
  top = $state(0);
  shown = $state(1);
  /** The search whose hits are flagged. */
  search?: LogExpression;
  element?: HTMLElement;

  private moving?: Move;
  private next?: Move;
  /** Where it was scrolled to when it last showed the end, unless it has been scrolled since. */
  private scrollTopAtEnd?: number;

  constructor(private readonly settings: LogSettings) {}

  get topLine(): LogLine | undefined {
    return this.linesAt(this.top)[0];
  }

  /** Also on the way there, and after new rows or a smaller pane have pushed the end out of sight. */
  get isAtEnd(): boolean {
    const move = [this.next, this.moving].find((each) => each && each.placement !== 'stay');
    return move ? move.isToEnd : !this.page || this.scrollTopAtEnd !== undefined;
  }

  linesAt(row: number): LogLine[] {
    return this.page?.rows[row - this.page.from]?.lines ?? [];
  }

  rowOf(key: string): number | undefined {
    const index = this.page?.rows.findIndex(({ lines }) => lines.some((line) => line.key === key));
    return this.page && index !== undefined && index >= 0 ? this.page.from + index : undefined;
  }

  go(target: LogTarget, placement: Placement = 'top'): Promise<void> {
    const isToEnd = Object.values(target).every((part) => part === undefined);
    return this.enqueue({ target: () => target, placement, isToEnd });
  }

  /** Fetches again, by line and not by row, since rows may have come in above. */
  refresh(): Promise<void> {
    if (this.next) return this.enqueue(this.next);
    const target = (): LogTarget => {
      const line = this.topLine;
      const isAtStart = this.top === 0 && !this.element?.scrollTop;
      return line && !isAtStart ? { line: line.key, wallTime: line.wallTime } : { row: 0 };
    };
    return this.enqueue({ target, placement: 'stay', isToEnd: false });
  }

  /** Call when the element has scrolled or changed size. */
  measure(): void {
    const { page, element } = this;
    if (!page || !element?.clientHeight) return;
    const start = element.scrollTop + this.headerHeight();
    const end = element.scrollTop + element.clientHeight;
    const rows = this.rowElements();
    const first = Math.max(
      0,
      rows.findIndex((row) => row.offsetTop + row.offsetHeight > start + 1),
    );
    const last = rows.filter((row) => row.offsetTop < end).length;
    this.top = page.from + first;
    this.shown = Math.max(1, last - first);

    const hasLastRow = page.from + rows.length >= page.rowCount;
    if (hasLastRow && element.scrollHeight - end < 4) this.scrollTopAtEnd = element.scrollTop;
    else if (element.scrollTop !== this.scrollTopAtEnd) this.scrollTopAtEnd = undefined;

    const wantsAbove = page.from > 0 && first < this.margin / 2;
    const wantsBelow = !hasLastRow && rows.length - last < this.margin / 2;
    if ((wantsAbove || wantsBelow) && !this.loading) void this.refresh();
  }

  /** Scrolls as little as shows a row that is drawn. */
  reveal(row: number): void {
    const { element, page } = this;
    const drawn = page && this.rowElements()[row - page.from];
    if (!element || !drawn) return;
    const least = drawn.offsetTop + drawn.offsetHeight - element.clientHeight;
    element.scrollTop = Math.min(
      Math.max(element.scrollTop, least),
      drawn.offsetTop - this.headerHeight(),
    );
    this.measure();
  }

  /** About a screenful, since a tall row of many lanes is slow to draw. */
  private get margin(): number {
    return Math.max(MARGIN_ROWS.least, Math.min(MARGIN_ROWS.most, this.shown));
  }

  private rowElements(): HTMLElement[] {
    return [...(this.element?.querySelectorAll<HTMLElement>('[data-row]') ?? [])];
  }

  private headerHeight(): number {
    return this.element?.querySelector<HTMLElement>('[data-header]')?.offsetHeight ?? 0;
  }

  /** One call is out at a time, and of the moves that wait only the last is made. */
  private enqueue(move: Omit<Move, 'done'>): Promise<void> {
    return new Promise((resolve) => {
      this.next = { ...move, done: [...(this.next?.done ?? []), resolve] };
      if (!this.loading) void this.load();
    });
  }

  private async load(): Promise<void> {
    this.loading = true;
    for (let move; (move = this.next);) {
      this.next = undefined;
      this.moving = move;
      try {
        await this.show(await engine.call('logs.page', this.question(move)), move.placement);
        this.error = undefined;
      } catch (error) {
        this.error = messageOf(error);
      }
      for (const resolve of move.done) resolve();
    }
    this.moving = undefined;
    this.loading = false;
    if (!this.error) this.measure();
  }

  private question({ target, placement }: Move): CallInput<'logs.page'> {
    const { filter, merged } = this.settings;
    const at = target();
    // If these turn out too few to fill the screen, `measure` asks for more.
    const screen = Math.min(400, this.shown + 1);
    // Near the end there are no rows below, so a screenful must come from above.
    const isNearEnd =
      at.row === undefined ? placement !== 'stay' : at.row + screen > (this.page?.rowCount ?? 0);
    const before = this.margin + (isNearEnd ? screen : 0);
    return { filter, merged, at, before, after: screen + this.margin, search: this.search };
  }

  private async show(page: LogPage, placement: Placement): Promise<void> {
    const held = this.topLine;
    const heldRow = this.page && this.rowElements()[this.top - this.page.from];
    const heldAt = heldRow && heldRow.offsetTop - (this.element?.scrollTop ?? 0);
    const isAtStart = placement === 'stay' && page.row === 0 && !this.element?.scrollTop;
    this.page = withKnownRows(page, this.page);
    await tick();
    const { element } = this;
    if (!element) return;

    const stays = placement === 'stay' && held && !isAtStart ? this.rowOf(held.key) : undefined;
    const row = this.rowElements()[(stays ?? page.row) - page.from];
    const usual = placement === 'middle' ? element.clientHeight / 3 : this.headerHeight();
    element.scrollTop = (row?.offsetTop ?? 0) - (stays === undefined ? usual : (heldAt ?? usual));
    this.measure();
  }
}
