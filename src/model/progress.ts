// The callback by which a slow step, such as a build, reports how far it has got.

export type Progress = (step: string, done: number, total: number) => void;
