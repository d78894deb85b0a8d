// Writes to an incident until it fails or is killed, and prints each thing that it was told is saved.
import { writeSync } from 'node:fs';
import { Incident } from '../../electron/engine/incident/incident';

const [folder = '', name = '', count = 'Infinity'] = process.argv.slice(2);

async function write() {
  const incident = await Incident.read(folder);
  for (let number = 0; number < Number(count); number++) {
    const text = `${name} ${number} ${'é'.repeat(300)}`;
    if (number % 3 === 0) await incident.addText({ name, text, details: { how: 'pasted' } });
    else await incident.journal.append({ type: 'note', text });
    if (number % 5 === 0) await incident.rename(text);
    writeSync(1, `${text}\n`);
  }
}

write().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
