// Where the repository's files can be read on the web.
import { askGit } from "./git.js";

const FILE_VIEWS: readonly [host: RegExp, view: string][] = [
  [/github/, "blob/HEAD"],
  [/gitlab/, "-/blob/HEAD"],
  [/^bitbucket\.org$/, "src/HEAD"],
];

/** What a path is appended to, for a remote on a forge that we know. It holds none of the remote's credentials. */
export function fileViewUrl(remote: string): string | undefined {
  const address = remote.includes("://") ? remote : remote.replace(/^(?:[^@/]+@)?([^:/]+):\/?/, "ssh://$1/");
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname, host, pathname } = new URL(address);
  const view = FILE_VIEWS.find(([pattern]) => pattern.test(hostname))?.[1];
  if (!view) return undefined;
  // The port of an SSH address is not that of the web site.
  const site = protocol === "https:" ? host : hostname;
  const repository = pathname.replace(/(?:\.git)?\/*$/, "");
  return `https://${site}${repository}/${view}/`;
}

export async function findSourceUrl(root: string): Promise<string | undefined> {
  const remote = await askGit(root, ["config", "--get", "remote.origin.url"]);
  const base = fileViewUrl(remote ?? "");
  if (!base) return undefined;
  const prefix = await askGit(root, ["rev-parse", "--show-prefix"]);
  return base + encodeURI(prefix ?? "");
}
