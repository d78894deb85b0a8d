import { execFileSync } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { type Header, pack } from 'tar-stream';
import { ZipFile } from 'yazl';

type Content = string | Buffer;

/** A member given as a header, such as a link, has no content. */
export async function tar(members: Record<string, Content | Partial<Header>>): Promise<Buffer> {
  const archive = pack();
  for (const [name, member] of Object.entries(members)) {
    if (typeof member === 'string' || Buffer.isBuffer(member)) archive.entry({ name }, member);
    else archive.entry({ name, ...member }, '');
  }
  archive.finalize();
  return buffer(archive as AsyncIterable<Buffer>);
}

export async function tgz(members: Parameters<typeof tar>[0]): Promise<Buffer> {
  return gzipSync(await tar(members));
}

export async function zip(members: Record<string, Content>): Promise<Buffer> {
  const archive = new ZipFile();
  for (const [name, member] of Object.entries(members))
    archive.addBuffer(Buffer.from(member), name);
  archive.end();
  return buffer(archive.outputStream);
}

export function compress(program: string, input: Content, ...options: string[]): Buffer {
  return execFileSync(program, ['-c', ...options], { input, maxBuffer: 2 ** 28 });
}
