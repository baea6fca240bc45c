/** Runs before the first frame: the place to open a link or the experiment from before a reload. */
export async function openFirstExperiment(): Promise<void> {}
