import { startCluster } from '../cluster/replay-over-ssh';
import { screenOf, typeLine } from '../cluster/sshd-journey';
import { expect, fixture, test } from '../support/app';
import { KeyboardAdmin } from '../support/keyboard-admin';

test('by keyboard alone, phantom jobs are found and cured by typing, and the report tells of it @slow', async ({
  launch,
}, testInfo) => {
  const live = await startCluster(fixture('phantom-jobs'), { onPath: true });
  try {
    live.cluster.switchWhen('pbs_server', fixture('phantom-jobs-fixed'));
    const { page } = await launch({ args: ['-F', live.ssh.config] });
    const picture = (name: string) => page.screenshot({ path: testInfo.outputPath(`${name}.png`) });
    const admin = await KeyboardAdmin.connect(page, live.ssh.host);
    const findings = page.getByRole('region', { name: 'Findings' });
    const tabs = page.getByRole('list', { name: 'Open terminals' });

    await admin.type('qstat -f | head -3', 'Not added');
    await admin.type('pbsnodes -av', 'Added');
    await admin.type('qstat -tf', 'Added');
    await expect(findings).toContainText('Phantom jobs');
    await picture('found');

    await admin.type('qterm -t quick', 'In the journal');
    await admin.type('pbs_server', 'In the journal');
    await admin.type('pbsnodes -av', 'Added');
    await admin.type('qstat -tf', 'Added');
    await expect(findings).not.toContainText('Phantom jobs');
    await admin.choose('Go to Report');
    const preview = page.getByRole('region', { name: 'Preview' });
    await expect(preview.getByRole('row', { name: /^Phantom jobs/ })).toContainText('Fixed');
    await expect(preview).toContainText('Typed in a terminal: qterm -t quick on head01');
    await expect(preview).toContainText('Typed in a terminal: pbs_server on head01');
    await picture('report');

    await page.keyboard.press('Control+Shift+Space');
    await typeLine(page, 'ssh node02');
    await expect(tabs).toContainText('node02');
    await typeLine(page, 'echo $((6 * 7))');
    await expect(screenOf(page)).toContainText(/42\s*node02\$/);
    await page.keyboard.press('ControlOrMeta+Shift+A');
    await admin.sees('Added: echo');
    await page.keyboard.press('ControlOrMeta+Shift+ArrowUp');
    await page.keyboard.press('ControlOrMeta+Shift+Y');
    await expect.poll(() => page.evaluate('navigator.clipboard.readText()')).toBe('42\n');

    const stderr = 'qstat: Unknown Job Id 77.head01\n';
    live.cluster.answer('node02', 'qstat 77', { stderr, exit: 153 });
    await typeLine(page, 'qstat 77');
    const error = page.getByRole('note', { name: 'Known error' });
    await expect(error).toContainText('job');
    await picture('error');
    await page.keyboard.press('ControlOrMeta+Shift+?');
    await expect(page.getByRole('dialog')).toContainText('Run next');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();

    await typeLine(page, "PS1='$ '");
    await expect(screenOf(page)).toContainText(/PS1='\$ '\s*\$/);
    await expect(error).toBeHidden();
    await admin.type('qstat', 'Host not known');
    await expect(tabs).toContainText('unknown host');
    await page.keyboard.press('ControlOrMeta+Shift+A');
    await expect(page.getByRole('textbox', { name: 'Host', exact: true })).toBeFocused();
    await typeLine(page, 'node02');
    await admin.sees('Added: qstat');
    await expect(tabs).toContainText('node02');

    await admin.choose('Start or stop recording typed commands');
    await typeLine(page, 'qdel 77; echo $((8 * 9))');
    await expect(screenOf(page)).toContainText(/72\s*\$/);
    await admin.choose('Start or stop recording typed commands');
    await admin.type('qdel 88', 'In the journal');

    await admin.choose('Run a command on many nodes');
    await expect(page.getByRole('textbox', { name: 'Command' })).toBeFocused();
    await typeLine(page, 'uname -s');
    await admin.sees('uname -s: one answer from 4 nodes');
    await picture('fleet');

    await admin.choose('Go to Report');
    await expect(preview).toContainText('Typed in a terminal: qdel 88 on node02');
    await expect(preview).not.toContainText('qdel 77');
    expect(await admin.clicks()).toBe(0);
  } finally {
    await live.stop();
  }
});
