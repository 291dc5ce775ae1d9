// Equations are numbered through a page, and a reference shows the number.
import { expect, test } from "vitest";
import { withBothParsers } from "./render.js";

const PAGE = String.raw`$\eqref{eq:last}$ $\ref{named}$ $x=\eqref{first}$ $\eqref{none}$

$$\begin{equation}\label{first}\begin{pmatrix}a\\b\end{pmatrix}\end{equation}$$

$$\begin{align}c\\d\notag\\e\tag{A}\label{named}\\f\label{eq:last}\end{align}$$`;

test("a reference shows its equation's number or tag, and leads there", async () => {
  const { html } = await withBothParsers(PAGE, { anchorPrefix: "brief-" });
  expect(html.replace(/<[^>]*>/g, "").split("\n")).toEqual(["(3) A x=(1) (none?)", "(ab)(1)", "c(2)de(A)f(3)"]);
  const targets = html.match(/(?<=href="#)[^"]+/g);
  expect(targets).toEqual(["brief-eqlast", "brief-named", "brief-first"]);
  expect(html.match(/(?<= id=")[^"]+/g).sort()).toEqual(targets.sort());
});
