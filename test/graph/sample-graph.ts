// Repeatable graphs of any size, with hubs, groups, bridges and some unconnected documents.
const TYPES = ["guide", "decision", "rule", "spec", "runbook"];
const GROUPS = ["billing", "search", "identity", "storage", "delivery", "platform"];
const TOPICS = ["Retry policy", "Queue limits for late events", "Key rotation", "Schema changes without downtime"];

export function sampleGraph(nodeCount, edgeCount) {
  let state = 7;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const nodes = Array.from({ length: nodeCount }, (_, index) => ({
    title: `${TOPICS[index % TOPICS.length]} ${index}`,
    url: `docs/page%20${index}.html`,
    id: `doc-${index}`,
    type: TYPES[index % TYPES.length],
    path: `docs/page ${index}.md`,
    sections: [GROUPS[index % GROUPS.length]],
  }));
  const connected = Math.floor(nodeCount * 0.9);
  const edges = Array.from({ length: edgeCount }, (_, index) => {
    const inferred = index % 4 === 3;
    const type = inferred ? "links_to" : index % 2 ? "implements" : "depends_on";
    return { from: index % connected, to: Math.floor(random() ** 2 * connected), type, inferred, bridge: index === 5 };
  });
  return { nodes, edges };
}
