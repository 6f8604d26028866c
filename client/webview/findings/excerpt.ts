// A cited record among its neighbours, where there is no editor to open its log.
import type { Spot, StaticReport } from '../../../server/src/protocol';
import { citeInFull } from '../../src/overview/citations';
import { button, element } from '../dom';

const MAX_NEIGHBOURS = 5;

export function showExcerpt({ overview, excerpts }: StaticReport, spot: Spot): void {
  const isCited = ({ line, character }: Spot): boolean => line === spot.line && character === spot.character;
  const excerpt = excerpts.find(({ path, records }) => path === spot.path && records.some(isCited));
  const at = excerpt?.records.findIndex(isCited) ?? 0;
  const rows = excerpt?.records
    .slice(Math.max(0, at - MAX_NEIGHBOURS), at + MAX_NEIGHBOURS + 1)
    .map((record) =>
      element(
        'div',
        isCited(record) ? 'record cited' : 'record',
        element('span', 'muted', `${record.line + 1}`),
        element('span', 'message', record.text),
      ),
    );
  const dialog = document.createElement('dialog');
  dialog.ariaLabel = citeInFull(spot, overview);
  dialog.append(
    element(
      'header',
      '',
      element('h2', '', citeInFull(spot, overview)),
      button('close', 'tool', () => dialog.close(), 'Close'),
    ),
    ...(rows ?? [element('p', '', 'This record is not in the report. Open the log at this line.')]),
  );
  dialog.addEventListener('close', () => dialog.remove());
  // The backdrop counts as the dialog itself.
  dialog.addEventListener('mousedown', ({ target, offsetX }) => {
    if (target === dialog && (offsetX < dialog.clientWidth || offsetX > dialog.offsetWidth)) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector('.cited')?.scrollIntoView({ block: 'nearest' });
}
