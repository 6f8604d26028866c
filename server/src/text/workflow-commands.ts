// A CI runner obeys commands in what a step prints. GitHub's takes `::name` after a line's white space, and `##[` anywhere.

/** Azure's runner has the same with `##vso[`. */
const BRACKETED = /(##(?:vso)?)\[/g;
/** An address, such as `::1` or `::ffff:10.0.0.7`, names no command. .NET counts U+0085 as white space. */
const LEADING = /::(?=[a-z])(?<=(?:^|[\r\n])(?:[^\S\r\n]|\x85)*::)(?=[\w-]+(?:\s|::|$))/gi;

/** For whole lines. JSON, XML, CSV and Markdown stay valid. */
export function withoutWorkflowCommands(lines: string): string {
  return lines.replace(BRACKETED, '$1 [').replace(LEADING, '\\::');
}

/** JSON can hide a command from the runner, and still give a parser the text as it was. */
export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(BRACKETED, '$1\\u005b')}\n`;
}
