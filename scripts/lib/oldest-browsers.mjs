/** The oldest browsers that the page supports. The build compiles for them, and a test checks the rest. */
export const OLDEST_BROWSERS = { safari: "16.4", ios: "16.4", chrome: "111", edge: "111", firefox: "121" };
