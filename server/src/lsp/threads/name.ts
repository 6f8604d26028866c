/** Tells the executable what a thread is for. It stands alone, so that a report does not load the LSP library. */
export const THREAD_NAME = 'language server';
