// The browser for tests: Chromium, or Firefox with TEST_BROWSER=firefox. Tests are skipped only where it is missing and CI is unset.
import { chromium, firefox } from "playwright-core";
import { describe } from "vitest";
import { findChromium, findFirefox } from "../../scripts/browsers.js";
import { atEndOfFile } from "./scratch.js";

export const isFirefox = process.env.TEST_BROWSER === "firefox";

const executablePath = isFirefox ? findFirefox() : findChromium();
const missing = isFirefox ? "Install Firefox, or set FIREFOX_PATH." : "Install Chromium, or set CHROME_PATH.";
const skip = !executablePath && !process.env.CI;
if (skip) process.stderr.write(`\n*** BROWSER TESTS SKIPPED. ${missing} ***\n\n`);

/** Each new page would start three more processes: two for the address bar's menus, and a spare one. */
const COSTLY_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"];
/** Playwright turns these off. Chromium reads only the last `--disable-features`, so ours must name them again. */
const PLAYWRIGHT_FEATURES = [
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "LensOverlay",
  "MediaRouter",
  "PaintHolding",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "OptimizationHints",
  "NetworkTimeServiceQuerying",
  "AimEnabled",
  "PreconnectToSearch",
];

/** Playwright waits for ever on a page that Back takes from memory. It turns that off in Chromium itself. */
const FIREFOX_SETTINGS = { "browser.sessionhistory.max_total_viewers": 0 };

export const describeInBrowser = describe.skipIf(skip);

export function launchBrowser() {
  if (!executablePath) throw new Error(missing);
  // This channel drives a stock Firefox over WebDriver BiDi. From 1.65 on, Playwright needs a command that Firefox 157 lacks.
  if (isFirefox) return firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: FIREFOX_SETTINGS });
  const features = `--disable-features=${[...PLAYWRIGHT_FEATURES, ...COSTLY_FEATURES]}`;
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", features] });
}

let launching: ReturnType<typeof launchBrowser> | undefined;

function closeBrowser() {
  const closing = launching.then((browser) => browser.close());
  launching = undefined;
  return closing;
}

/** A page with storage of its own, in this file's browser, which starts with the first page and ends with the file. */
export async function newPage(options = {}) {
  if (!launching) {
    launching = launchBrowser();
    atEndOfFile(closeBrowser);
  }
  return (await launching).newPage(options);
}
