/** What the window shows. Logs are named by their URIs. */
export interface Scene {
  /** The log in the active tab, or the one whose overview is. */
  readonly front?: string;
  /** The log that the active tab is a view of. */
  readonly viewed?: string;
  readonly isViewedInParts?: boolean;
  /** The file that was opened by command. */
  readonly chosen?: string;
  readonly isNewlyChosen?: boolean;
  readonly bundle?: string;
  /** What is in front is one of the bundle's files, or a view of it. */
  readonly isInBundle?: boolean;
  /** The active tab is a page, or its group is empty. */
  readonly isBesideLog?: boolean;
  /** The current log until now, if it still has a tab. */
  readonly previous?: string;
}

/** Which log the tree, the status item and the commands are about. */
export function chooseCurrent(scene: Scene): string | undefined {
  const { front, viewed, isViewedInParts, chosen, isNewlyChosen, isBesideLog, previous } = scene;
  if (chosen && isNewlyChosen) return chosen;
  if (scene.isInBundle) return scene.bundle;
  // Such a file is seen only through its views, which may each hold just a part of it.
  if (viewed && (viewed === chosen || isViewedInParts)) return viewed;
  return front ?? (isBesideLog ? previous : undefined) ?? chosen ?? scene.bundle;
}
