// `docs serve`, as an open page sees it.
import { expect, onTestFinished, test } from "vitest";
import { describeInBrowser, launchBrowser } from "../support/browser.js";
import { repoWith } from "../support/repo.js";
import { startServe } from "../support/servers.js";

describeInBrowser("a served page", () => {
  test("reloads, shows its findings, and outlives a broken configuration", async () => {
    const repo = repoWith({ "a.md": "# A\nFirst words" }).commit();
    const [url, browser] = await Promise.all([startServe(repo), launchBrowser()]);
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const shown = () => expect.poll(() => page.innerText("body"), { timeout: 20_000 });
    await page.goto(`${url}pages/a.html`);

    repo.write({ "a.md": "# A\nSecond words [x](<\\<b\\>gone.md>)" });
    await shown().toMatch(/Second words.*a\.md:2:14 There is no file "<b>gone\.md"/s);
    repo.write({ "casefile.yaml": "docs: [" });
    await shown().toMatch(/Second words.*The build failed.*casefile\.yaml:1/s);
    repo.write({ "a.md": "# A\nThird words", "casefile.yaml": "name: Repaired" });
    await shown().toMatch(/Repaired.*Third words/s);
    await shown().not.toMatch(/failed|finding/);
  });
});
