// For adding to a file in the line ends that it already has.

export const lineEndOf = (text: string | Buffer): string => (text.includes("\r\n") ? "\r\n" : "\n");

/** `text`, which has LF line ends, with those of `model`. */
export const withLineEndsOf = (model: string | Buffer, text: string): string => text.replaceAll("\n", lineEndOf(model));
