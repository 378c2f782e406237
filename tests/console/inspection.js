// Checks a screen with axe, and for overflow. `SCREENSHOTS=DIR` also saves it.

import { join } from "node:path";

import axe from "axe-core";

import { PHONE } from "./fixtures.js";

export const DEVICES = {
  phone: { ...PHONE, colorScheme: "dark" },
  desktop: { viewport: { width: 1200, height: 820 }, colorScheme: "light" },
};

/** The faults of what `page` shows now. */
export async function inspect(page, screen, impacts = ["serious", "critical"]) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const faults = violations
    .filter(({ impact }) => impacts.includes(impact))
    .map(({ id, nodes }) => `${screen}: ${id}: ${nodes[0].html}`);
  const overflows = () =>
    [document.documentElement, ...document.querySelectorAll("dialog, .panel")].some(
      (box) => box.scrollWidth > box.clientWidth,
    );
  if (await page.evaluate(overflows)) faults.push(`${screen} overflows`);
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${screen}.png`), fullPage: true });
  return faults;
}
