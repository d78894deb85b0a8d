import { decode } from '../byte-text';
import { isBlank, type Line, type Warn } from '../mend/line';
import type { Provenance } from '../output';
import { innerCommand } from './command';
import { type Prompt, readPrompt } from './prompt';

/** The lines that followed one prompt, or came before the first. */
export interface Passage {
  provenance: Provenance;
  lines: Line[];
  promptLine?: number;
}

/** The upper line of a two-line prompt, which names the host for the bare sign below it. */
const UPPER_LINE =
  /^[^\w\s]{0,16}([a-z_][\w.-]*)(?:@|\xe3\x89\xbf)([\w.-]+)[^\w\s]{0,4}[ :[]{1,2}[~/]\S*(?: \(\S+\))?$/;

/** Replies in a thread suggest these. Read as having printed nothing, they would deny every job. */
const LISTING = /^(?:\S*\/)?(?:qstat|qselect|pbsnodes|showq|ls|ps)(?: |$)/;

/** Follows who is logged in where, for prompts that do not say. */
class Logins {
  private readonly stack: Provenance[];

  constructor({ host, user }: Provenance) {
    this.stack = [{ host, user }];
  }

  at(prompt: Prompt): Provenance {
    const current = this.stack.pop();
    const login = { host: prompt.host ?? current?.host, user: prompt.user ?? current?.user };
    if (!/^(?:exit|logout)$/.test(prompt.command) || this.stack.length === 0)
      this.stack.push(login);

    const inner = innerCommand({ ...login, command: prompt.command });
    if (inner.command !== '') return inner;
    if (prompt.command === '') return login;
    this.stack.push({ host: inner.host, user: inner.user });
    return { ...login, command: prompt.command };
  }
}

/** Configuration files quote commands in their comments. */
function isComment(line: Line, passage: Passage): boolean {
  if (!line.text.startsWith('#')) return false;
  return passage.lines.at(-1)?.text.startsWith('#') === true;
}

function withUpperLine(prompt: Prompt, passage: Passage): Prompt {
  const upper = prompt.isCertain ? null : UPPER_LINE.exec(passage.lines.at(-1)?.text ?? '');
  if (!upper) return prompt;
  passage.lines.pop();
  return { ...prompt, user: upper[1], host: upper[2] };
}

/** Takes the rest of a command that was continued with a backslash. Says whether it did. */
function continueCommand(passage: Passage, line: Line): boolean {
  const { command } = passage.provenance;
  if (passage.lines.length > 0 || !command?.endsWith('\\') || command.length > 4096) return false;
  const rest = decode(line.text).replace(/^>/, '').trim();
  passage.provenance = { ...passage.provenance, command: command.slice(0, -1) + rest };
  return true;
}

/** Splits lines at prompts. `warn` hears of prompts that were not believed. */
export function splitAtPrompts(lines: Line[], provenance: Provenance, warn: Warn): Passage[] {
  const logins = new Logins(provenance);
  let passage: Passage = { provenance, lines: [] };
  const passages = [passage];
  const mayBeAdvice = new Map<Passage, Line>();
  for (const line of lines) {
    if (continueCommand(passage, line)) continue;
    const prompt = readPrompt(line.text);
    if (prompt?.isCertain && line.inJobValue) {
      warn(line, "looks like a prompt, but is inside a job's environment or arguments");
    }
    if (!prompt || line.inJobValue || isComment(line, passage)) {
      passage.lines.push(line);
      continue;
    }
    const whole = withUpperLine(prompt, passage);
    const origin = logins.at(whole);
    const { capturedAt } = provenance;
    passage = { provenance: { ...origin, capturedAt }, lines: [], promptLine: line.number };
    passages.push(passage);
    if (!whole.isCertain && !whole.host && LISTING.test(origin.command ?? ''))
      mayBeAdvice.set(passage, line);
  }
  if (passages.length === 1) return passages;
  return passages.filter((each) => {
    if (!each.lines.every(isBlank)) return true;
    const advice = mayBeAdvice.get(each);
    if (advice) warn(advice, 'has a bare prompt and no output, so it was taken for advice');
    return !advice && each.promptLine !== undefined && each.provenance.command !== undefined;
  });
}
