import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import type { Report } from './report';

export function renderMarkdown({ document }: Report): string {
  return toMarkdown(document, {
    bullet: '-',
    // Padding to the longest cell would wrap every row in a ticket's narrow box.
    extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  });
}
