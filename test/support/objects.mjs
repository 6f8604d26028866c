import { takeInventory } from '../../server/src/cluster/inventory/take-inventory';
import { readerFor } from '../../server/src/objects/reader';
import { sightingIn } from '../../server/src/objects/statement';

/** Reads the text in pieces of the given size. */
export function readObjects(role, text, size = Infinity, context = undefined) {
  const records = [];
  const reader = readerFor(role, (record) => records.push(record), context);
  for (let start = 0; start < text.length; start += size) reader.write(text.slice(start, start + size));
  reader.end();
  const said = records.map(({ header, message }) => header + message);
  return { records, said, days: reader.days, notices: reader.notices };
}

export function objectsIn(text) {
  return readObjects('objects', text)
    .records.map(sightingIn)
    .flatMap((sighting) => (sighting?.object && !sighting.container ? sighting.object : []));
}

/** A file is its text, or `{ text, ...what its path says }`. */
export function inventoryOf(files, logsEndMs = undefined) {
  const [rows, fileStarts] = [[], []];
  for (const file of files) {
    const { text, ...context } = typeof file === 'string' ? { text: file } : file;
    fileStarts.push(rows.length);
    for (const record of readObjects('objects', text, Infinity, context).records) {
      const fact = sightingIn(record);
      if (fact) rows.push({ place: { ordinal: rows.length, line: record.line }, fact });
    }
  }
  return takeInventory(rows, { fileStarts, logsEndMs });
}
