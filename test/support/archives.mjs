// Folders and archives for tests, built from { path: content }. A content is text, bytes, or a link.
import { linkSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';

export const LINE = 'I0314 09:00:00.000001       1 a.go:1] hello\n';

export const symlink = (linkname) => ({ type: 'symlink', linkname });
export const hardLink = (linkname) => ({ type: 'link', linkname });

// Node 20 writes neither format. Each of these holds LINE as a.log, a.log.xz and a.log.zst.
export const TAR_XZ = Buffer.from(
  '/Td6WFoAAATm1rRGAgAhARYAAAB0L+Wj4A//APtdADCLiYczwgZ3cKxc1TwjiNjZWRAdsdf2dzACQVKC83E7YlR1yb+XAyQLHHNrK2m+2cf3F0TzkR0grNItIAKH83PKJIvafFY/7E0JA9oBmfpvfW80t8MF33UCiGipidTSkpOssJAh7cuHWt/4YpvErScxfq+Yp4yVnE5chxyXnc78dHtxM2cn+7aYVGwJ8gBlwwazsQvnc5087afFcINSoCQ74Q4mZqNWGvInjpiVwtIZFgykPCtl33VN0VMJwhHiXnddHllryMr7IGWghqOu6uRvDaaFZfvJYk6aC1tjOtz/N+rC2K5YrlHcrm6mSodCdy292+wtXQVERVLEAACDVDbq0g20cAABlwKAIAAAnVHibLHEZ/sCAAAAAARZWg==',
  'base64',
);
export const TAR_ZST = Buffer.from(
  'KLUv/WQAD90HAJQLYS5sb2cAMDY0NAAwNTEwMTI3ACAwAHVzdGFyADAwAEkwMzE0IDA5OjAwOjAwLjAxIDEgYS5nbzoxXSBoZWxsbwoALnh6MTQ1Nv03elhaAAAE5ta0RgIAIQEWAAAAdC/lo+AAKwAmXQAkjAJjNERlAZruVf2vzrQOTko69ska+q9LdkGD2/PWCyttJrFfUSDNVVLV8QABQixP9BHQH7bzfQEEWVp6c3QwNzE3NDUotS/9JCxhATNi9m8bIKCXVpYD9KlAs1CJDDD5GHUgA6fjs46LB8GQVdvcsko+AMGGVgux1pIABeAzWEkHtHTbGn6cDwEHgwJspwsHLppW1Q==',
  'base64',
);
/** LINE alone. */
export const LOG_XZ = Buffer.from(
  '/Td6WFoAAATm1rRGAgAhARYAAAB0L+Wj4AArACZdACSMAmM0RGUBmu5V/a/OtA5OSjr2yRr6r0t2QYPb89YLK20msQAAAAAAX1EgzVVS1fEAAUIsT/QR0B+2830BAAAAAARZWg==',
  'base64',
);

export function writeFolder(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content.type === 'symlink') symlinkSync(content.linkname, path);
    else if (content.type === 'link') linkSync(join(folder, content.linkname), path);
    else writeFileSync(path, content);
  }
  return folder;
}

/** Fixed, so that an archive has the same bytes in every run. */
const WRITTEN = new Date('2025-03-14T09:00:00Z');

export function tar(files) {
  const archive = pack();
  for (const [name, content] of Object.entries(files))
    if (content.type) archive.entry({ name, mtime: WRITTEN, ...content });
    else archive.entry({ name, mtime: WRITTEN }, content);
  archive.finalize();
  return buffer(archive);
}

/** A content may also be `{ text, flags, method, size }`, to set those fields of its headers. */
export function zip(files) {
  const bodies = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const data = Buffer.from(content.linkname ?? content.text ?? content);
    const gzip = gzipSync(data);
    const deflated = gzip.subarray(10, -8);
    const name = Buffer.from(path);
    const fields = Buffer.concat([
      shorts(20, content.flags ?? 0x800, content.method ?? 8, 0, 0),
      gzip.subarray(-8, -4),
      longs(deflated.length, content.size ?? data.length),
      shorts(name.length, 0),
    ]);
    const mode = content.linkname ? 0o120777 : 0o100644;
    directory.push(Buffer.from('PK\x01\x02\x14\x03'), fields, shorts(0, 0, 0, 0, mode), longs(offset), name);
    bodies.push(Buffer.concat([Buffer.from('PK\x03\x04'), fields, name, deflated]));
    offset += bodies.at(-1).length;
  }
  const listed = Buffer.concat(directory);
  const end = [
    Buffer.from('PK\x05\x06'),
    shorts(0, 0, bodies.length, bodies.length),
    longs(listed.length, offset),
    shorts(0),
  ];
  return Buffer.concat([...bodies, listed, ...end]);
}

const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);
