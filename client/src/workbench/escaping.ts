// The editor reads markup into some plain strings, and ours may quote a log or a file name.

/** Notifications turn `[text](target)` into links. */
export function asPlainText(message: string): string {
  return message.replaceAll('](', '] (');
}

/** Labels turn `$(name)` into an icon. */
export function withoutIcons(label: string): string {
  return label.replaceAll('$(', '$\u200b(');
}
