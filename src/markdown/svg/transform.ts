// SVG's transform attribute, as a matrix.

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** In the order of SVG's `matrix()`. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;

export const numbersIn = (text: string): number[] => text.match(NUMBER)?.map(Number) ?? [];

export function transformPoint([a, b, c, d, e, f]: Matrix, { x, y }: Point): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

export const scaleOf = ([a, b]: Matrix): number => Math.hypot(a, b);

export function multiply(outer: Matrix, inner: Matrix): Matrix {
  if (inner === IDENTITY) return outer;
  const [a, b, c, d] = outer;
  const [g, h, i, j, x, y] = inner;
  const origin = transformPoint(outer, { x, y });
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, origin.x, origin.y];
}

function rotation(degrees = 0, x = 0, y = 0): Matrix {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return [cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y];
}

const STEPS: Readonly<Record<string, (...values: number[]) => Matrix>> = {
  translate: (x = 0, y = 0) => [1, 0, 0, 1, x, y],
  scale: (x = 1, y = x) => [x, 0, 0, y, 0, 0],
  rotate: rotation,
  matrix: (a = 1, b = 0, c = 0, d = 1, e = 0, f = 0) => [a, b, c, d, e, f],
};

export function transformOf(attribute: string): Matrix {
  let matrix = IDENTITY;
  if (!attribute) return matrix;
  for (const [, name = "", values = ""] of attribute.matchAll(/(\w+)\(([^)]*)\)/g))
    matrix = multiply(matrix, STEPS[name]?.(...numbersIn(values)) ?? IDENTITY);
  return matrix;
}
