export const EXIT = { failed: 1, couldNotRun: 2, slower: 3 } as const;
