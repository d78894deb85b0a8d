import { expect, test } from 'vitest';
import { preparePaste } from './paste';

test.each([
  ['qstat -f\t14', { text: 'qstat -f\t14', lineCount: 1, needsConsent: false }],
  ['qdel 14\n', { text: 'qdel 14\n', lineCount: 1, needsConsent: true }],
  ['a\r\nb\rc', { text: 'a\nb\nc', lineCount: 3, needsConsent: true }],
  ['ls\x1b[201~\x0f', { text: 'ls[201~', lineCount: 1, needsConsent: false }],
])('pasting %j', (clipboard, paste) => expect(preparePaste(clipboard)).toEqual(paste));
