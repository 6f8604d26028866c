/** The first colon outside quotes that follows a word. */
const WHAT_AND_WHY = /^((?:[^"]|"[^"]*")*?)(?<! ): (.+)$/;
/** A shorter start is only a name, and does not say what is wrong. */
const MIN_WHAT_LENGTH = 20;

/** What is wrong and, if the title goes on to say it, why. */
export function partsOfTitle(title: string): { what: string; why?: string | undefined } {
  const [, what, why] = WHAT_AND_WHY.exec(title) ?? [];
  return what && what.length >= MIN_WHAT_LENGTH ? { what, why } : { what: title };
}
