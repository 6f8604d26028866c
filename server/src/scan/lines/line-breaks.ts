/**
 * Cuts a chunk at LF, CR and CRLF, as an editor does. The last part is the start of a line that the next chunk goes on with.
 * `followsCarriageReturn`: the chunk before it ended in one, so a line feed at its start ends no line.
 */
export function cutAtLineBreaks(
  chunk: string,
  followsCarriageReturn: boolean,
  accept: (part: string, endsLine: boolean) => void,
): void {
  let start = followsCarriageReturn && chunk.startsWith('\n') ? 1 : 0;
  for (let lineFeed = -1, carriageReturn = -1; ;) {
    if (lineFeed < start) lineFeed = indexOrEnd(chunk, '\n', start);
    if (carriageReturn < start) carriageReturn = indexOrEnd(chunk, '\r', start);
    const end = Math.min(lineFeed, carriageReturn);
    accept(chunk.slice(start, end), end < chunk.length);
    if (end === chunk.length) return;
    start = end + (lineFeed === end + 1 && lineFeed < chunk.length ? 2 : 1);
  }
}

function indexOrEnd(text: string, character: string, from: number): number {
  const index = text.indexOf(character, from);
  return index < 0 ? text.length : index;
}
