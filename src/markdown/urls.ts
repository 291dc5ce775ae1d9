// What kind of URL an author wrote.

// Schemes that a browser runs, or reads from the reader's own machine.
const UNSAFE_SCHEMES = new Set([
  "javascript",
  "vbscript",
  "livescript",
  "data",
  "blob",
  "file",
  "filesystem",
  "view-source",
  "jar",
]);

export type UrlKind = "local" | "remote" | "unsafe";

export function classifyUrl(url: string): UrlKind {
  // Browsers skip spaces and control characters when they read a scheme.
  const squeezed = url.replace(/[\p{Cc}\s]/gu, "");
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(squeezed)?.[1]?.toLowerCase();
  if (scheme === undefined) return /^[/\\]{2}/.test(squeezed) ? "remote" : "local";
  // Docusaurus writes a path of its own site so.
  if (squeezed.startsWith("pathname://")) return "local";
  return UNSAFE_SCHEMES.has(scheme) ? "unsafe" : "remote";
}

export function isPictureData(url: string): boolean {
  return /^data:image\/(?:png|jpeg|gif|webp|avif|svg\+xml)[;,]/i.test(url);
}

/** The first address of a `srcset`. Only a space ends it, so it may hold commas. */
export const firstInSet = (srcset: string): string => /[^\s,](?:\S*[^\s,])?/.exec(srcset)?.[0] ?? "";
