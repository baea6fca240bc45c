// Takes the place of two-parts.ts in the offline file, which holds the whole engine.

export { default as loadFirstPart } from "../../../pkg/lean/spiral_lab.js";
export const isMissing = (): boolean => false;
export async function loadRest(): Promise<undefined> {}
