// A log of any size, made of copies of real ones on consecutive days.
import { closeSync, openSync, writeSync } from 'node:fs';

export function* copiesOf(texts, bytes) {
  for (let written = 0, copy = 0; written < bytes; copy += 1) {
    const date = new Date(Date.UTC(2026, 0, 1 + copy)).toUTCString().split(' ');
    const [, day, monthName, year] = date;
    const month = String(new Date(date.join(' ')).getUTCMonth() + 1).padStart(2, '0');
    const text = texts[copy % texts.length]
      .replace(/^([IWEF])\d{4}/gm, `$1${month}${day}`)
      .replace(/\(\d\d-\w{3}-\d{4} /g, `(${day}-${monthName}-${year} `);
    written += text.length;
    yield text;
  }
}

export function writeGrownLog(path, texts, megabytes) {
  const file = openSync(path, 'w');
  for (const text of copiesOf(texts, megabytes * 1e6)) writeSync(file, text);
  closeSync(file);
}
