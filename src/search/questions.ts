// An English question is searched for by its subject, as the page that answers it seldom says "how do I".

const QUESTION = /^(?:how|what|why|when|where|which|who|can|does|do|is|should)(?:['’]s)?\s+\S+\s+\S/i;
const FILLERS = new Set(
  `how what why when where which who can does do is are should s
  i we you my it there a an the to of in on for with`.split(/\s+/),
);

/** It takes three words, since `where clause` and `do while` are subjects themselves. */
export const isQuestion = (text: string): boolean => QUESTION.test(text);

export function withoutFillers<Word extends { term: string }>(words: Word[]): Word[] {
  const subject = words.filter(({ term }) => !FILLERS.has(term));
  return subject.length > 0 ? subject : words;
}
