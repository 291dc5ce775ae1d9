// The tokens that stand for commands in the prose of a plane.
import type { RootContent } from "mdast";

const HYPHENATED_COMMANDS = /audit framework|cargo cache/;

/** `__AI_COMMAND_SKILLS_ADD__` stands for `ai skills add`. */
export function expandCommands(text: string): string {
  return text.replace(/__AI_COMMAND_([A-Z_]+?)__/g, (_token, name: string) => {
    const command = `ai ${name.toLowerCase().replaceAll("_", " ")}`;
    return command.replace(HYPHENATED_COMMANDS, (words) => words.replace(" ", "-"));
  });
}

function expandNode(node: RootContent): RootContent {
  if (node.type === "inlineCode" || node.type === "code") node.value = expandCommands(node.value);
  // Outside code, the parser has read the token's underscores as strong emphasis.
  if (node.type !== "strong" || node.children.length !== 1) return node;
  const [only] = node.children;
  if (only?.type !== "text" || !/^AI_COMMAND_[A-Z_]+$/.test(only.value)) return node;
  return { type: "inlineCode", value: expandCommands(`__${only.value}__`) };
}

export const withCommands = (children: RootContent[]): RootContent[] => children.map(expandNode);
