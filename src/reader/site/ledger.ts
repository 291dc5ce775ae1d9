// Spares a rebuild the files that would come out the same. Such a file is on the disk as it was written, and either the
// outline of the whole repository is as it was then, or all that the page looked up is.
import { hash } from "node:crypto";
import type { Entry } from "../../model/model.js";
import { remember } from "../../model/plain-data.js";
import { ANYTHING, FRAME, factsAt, watchSite } from "../../render/site/lookups.js";
import type { Site, SiteFile } from "../../render/site/page.js";
import type { Units } from "../cache.js";
import type { FileToPlace, Signatures } from "./folder.js";
import { statSiteFile } from "./write-files.js";

/** Pages share these objects, and so the cache holds each once. */
interface Lookup {
  readonly key: string;
  readonly digest: string;
}

interface Drawing {
  /** The hash of the unit whose page it is. */
  readonly text: string | undefined;
  /** Undefined for a file that may show anything. */
  readonly lookups: readonly Lookup[] | undefined;
}

export interface Ledger {
  /** A digest of all that the site was made from, but for the documents' text. */
  readonly outline: string;
  /** By each file's path in the site. */
  readonly drawings: ReadonlyMap<string, Drawing>;
  readonly signatures: Signatures;
}

export interface LedgerSetting {
  readonly last: Ledger | undefined;
  readonly units: Units;
  readonly outline: () => string;
}

export interface OpenLedger {
  /** Marks a file that is right as it stands. Any other is drawn so that its lookups are noted. */
  check(file: SiteFile): FileToPlace;
  close(signatures: Signatures): Ledger;
}

/** Validation may have given a document another title or status than its own files do. */
function versionOf(entry: Entry, units: Units): string {
  const unit = units.get(entry.path);
  return unit?.parsed.entry === entry ? unit.outline : JSON.stringify([unit?.outline, { ...entry, prose: undefined }]);
}

export function openLedger(site: Site, out: string, setting: LedgerSetting): OpenLedger {
  const { last, units } = setting;
  let keys = new Set<string>();
  const watched = watchSite(site, (key) => keys.add(key));
  // The trail may read files, which the outline must cover.
  site.trail();
  const outline = setting.outline();
  const drawings = new Map<string, Drawing>();
  const lookUp = remember((key): Lookup => {
    const facts = factsAt(site, key, (entry) => versionOf(entry, units));
    return { key, digest: hash("sha256", JSON.stringify(facts), "base64") };
  });

  function wouldBeSame(known: Drawing, text: string | undefined): boolean {
    if (known.text !== text) return false;
    if (outline === last?.outline) return true;
    return known.lookups?.every(({ key, digest }) => lookUp(key).digest === digest) ?? false;
  }

  function check(file: SiteFile): FileToPlace {
    const { path, subject, isFromModel } = file;
    if (!isFromModel) return file;
    const text = subject && units.get(subject.path)?.hash;
    const known = last?.drawings.get(path);
    const signature = known && wouldBeSame(known, text) ? statSiteFile(out, path)?.signature : undefined;
    if (known && signature && signature === last?.signatures.get(path)) {
      drawings.set(path, known);
      return { ...file, keptAs: signature };
    }
    function content(): string | Uint8Array {
      keys = new Set([subject ? FRAME : ANYTHING]);
      const drawn = subject ? subject.drawFrom(watched) : file.content();
      drawings.set(path, { text, lookups: keys.has(ANYTHING) ? undefined : [...keys].map(lookUp) });
      return drawn;
    }
    return { path, content };
  }

  return { check, close: (signatures) => ({ outline, drawings, signatures }) };
}
