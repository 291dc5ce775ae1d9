// A pull request's reviews, from the files that GitHub or GitLab gave. Each entry is known by its keys.
// As `z.core.$ZodError`, it would bring all of zod into the bundle.
import { $ZodError } from "zod/v4/core";
import { attempt } from "../../model/attempt.js";
import { Failure } from "../../model/failure.js";
import type { ForgeReviews } from "../../model/reviews.js";
import { isMapping } from "../../model/schemas/fields.js";
import { oldestFirst, type TimedReview } from "./entries.js";
import { decidesNothing, readRestReview, readViewedReview } from "./github.js";
import { type Approval, gitlabReviews, readApprovals, readNote, readVersion, type Version } from "./gitlab.js";
import { jsonValues } from "./json-values.js";

export interface ReviewsFile {
  readonly name: string;
  readonly text: string;
}

interface Found {
  readonly github: TimedReview[];
  readonly notes: TimedReview[];
  readonly versions: Version[];
  approvals?: Approval[];
}

const WHAT_TO_GIVE =
  "Give what the forge prints, unchanged: on GitHub, `gh api --paginate repos/OWNER/REPO/pulls/N/reviews`; on GitLab, the merge request's notes, approvals and versions.";
const FETCH_AGAIN = "Check the token and the address, and fetch it again.";

/** Pages may have been gathered in a list, and `gh pr view` puts its reviews under a key. */
function entriesOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value.flatMap(entriesOf);
  return isMapping(value) && Array.isArray(value.reviews) ? value.reviews : [value];
}

function addEntry(found: Found, value: unknown, name: string): void {
  const entry = isMapping(value) ? value : {};
  if (decidesNothing(entry.state)) return;
  if ("approved_by" in entry) found.approvals = readApprovals(entry);
  else if ("head_commit_sha" in entry) found.versions.push(readVersion(entry));
  else if ("system" in entry) found.notes.push(...readNote(entry));
  else if ("state" in entry && "user" in entry) found.github.push(...readRestReview(entry));
  else if ("state" in entry && "author" in entry) found.github.push(...readViewedReview(entry));
  else {
    const error = entry.message ?? entry.error ?? entry.errors;
    if (error)
      throw new Failure("usage", `${name} holds an error from the forge: ${JSON.stringify(error)}`, FETCH_AGAIN);
    throw new Failure("usage", `${name} holds something other than a pull request's reviews.`, WHAT_TO_GIVE);
  }
}

function addFile(found: Found, { name, text }: ReviewsFile): void {
  if (text.trim() === "")
    throw new Failure("usage", `${name} is empty. With no reviews, a forge gives [].`, FETCH_AGAIN);
  const values = attempt(() => jsonValues(text));
  if (!values) throw new Failure("usage", `${name} is not JSON in UTF-8, or is cut short.`, WHAT_TO_GIVE);
  for (const [index, entry] of entriesOf(values).entries()) {
    try {
      addEntry(found, entry, name);
    } catch (error) {
      if (!(error instanceof $ZodError)) throw error;
      const key = error.issues[0]?.path.join(".");
      throw new Failure("usage", `Entry ${index + 1} of ${name} has no "${key}" as the forge writes it.`, WHAT_TO_GIVE);
    }
  }
}

/** An entry that is not understood is refused, since it might take an approval back. */
export function parseReviews(files: readonly ReviewsFile[]): ForgeReviews {
  const found: Found = { github: [], notes: [], versions: [] };
  for (const file of files) addFile(found, file);
  // GitHub lists a review where it was begun, which may be long before it was submitted.
  const github = oldestFirst(found.github).map(({ at: _at, ...review }) => review);
  return [...github, ...gitlabReviews(found.notes, found.approvals, found.versions)];
}
