/** The real page, paused, and ways to work it. */
export async function openLab(session) {
  const page = await session.browser.newPage({
    viewport: { width: 1366, height: 768 },
    reducedMotion: "reduce",
  });
  await page.goto((await session.site()).url);
  await page.getByLabel("Steps done", { exact: true }).waitFor();
  const byRole = (role) => (name) => page.getByRole(role, { name, exact: true });
  return {
    page,
    button: byRole("button"),
    slider: byRole("slider"),
    async type(name, value) {
      await page.locator(".settings details").evaluateAll((all) => {
        for (const details of all) details.open = true;
      });
      const field = byRole("textbox")(name);
      await field.fill(String(value));
      await field.press("Enter");
    },
  };
}
