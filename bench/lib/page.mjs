import { Lab } from "../../tests/e2e/support/lab-page.mjs";

/** The real page, paused. */
export async function openLab(session) {
  const lab = new Lab(await session.browser.newPage({ viewport: { width: 1366, height: 768 } }));
  await lab.open((await session.site()).url);
  return lab;
}
