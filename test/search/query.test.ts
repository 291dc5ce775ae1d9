// What queries find, in which order, and what the hits show.
import { expect, test } from "vitest";
import { marks, siteOf } from "./site.js";

test.each([
  ["Use exponential backoff.", "expon", ["exponential"]],
  ["Use exponential backoff.", "backof exponental", ["exponential", "backoff"]],
  ["Use exponential backoff.", "bcakoff", ["backoff"]],
  ["Use exponential backoff.", "vackoff", ["backoff"]],
  ["Use exponential backoff.", "eksponential", ["exponential"]],
  ["One retry is enough", "retries", ["retry"]],
  ["Two retries, then retrying", "retry", ["retries", "retrying"]],
  ["Keep using it", "uses", ["using"]],
  ["In C/C++17 or C", "c++", ["C++"]],
  ["Add count++ and a#b", "count b", ["count", "b"]],
  ["決済の再 試行を追加する", "再試行", ["再 試行"]],
  ["Call getRetryQueue first", "queue", ["Queue"]],
  ["Call getRetryQueue first", "retryQueue", ["RetryQueue"]],
  ["Call getRetryQueue first", "getretryqueue", ["getRetryQueue"]],
  ["Hosted on github", "GitHub", ["github"]],
  ["The HTTPServer class", "server", ["Server"]],
  ["Set max_retry_count", "retry_count", ["retry_count"]],
  ["See task_07_retry", "task-07", ["task_07"]],
  ["Un café à la Straße", "CAFE strasse", ["café", "Straße"]],
  ["A cafe\u0301 — “here”", "café here", ["cafe\u0301 — “here"]],
  ["Новый план ещё", "НОВ еще", ["Новый", "ещё"]],
  ["決済の再試行を追加する", "再試行", ["再試行"]],
  ["決済の再試行を追加する", "試", ["試"]],
  ["決済の再試行を追加する。", "る", ["る"]],
  ["新しいAPIのｶﾞｲﾄﾞ", "api ガイド", ["API", "ｶﾞｲﾄﾞ"]],
  ["𠮷野家で", "𠮷", ["𠮷"]],
  ["결제를 재시도합니다", "재시도", ["재시도"]],
  ["The constructor and __proto__", "constructor __proto__", ["constructor", "proto"]],
])("%s is found by %s", async (text, query, marked) => {
  const hits = await siteOf({ page: text, other: "Nothing of note 再び" }).hits(query);
  expect(hits.map((hit) => hit.url)).toEqual(["page"]);
  expect(marks(hits[0])).toEqual(marked);
});

test("an identifier beats its parts, and the snippet shows it", async () => {
  const { hits } = siteOf({
    apart: { title: "Task list for 07", text: "task task 07 07" },
    whole: `A task on day 07. ${"Filler words. ".repeat(50)} Blocked by task-07 today.`,
  });
  const found = await hits("task-07");
  expect(found.map((hit) => hit.url)).toEqual(["whole", "apart"]);
  expect(marks(found[0])).toEqual(["task-07"]);
});

test("an exact id ranks first, then an exact title", async () => {
  const { urls } = siteOf({
    a: { title: "Retry queue retry queue", keywords: ["retry-queue"], text: "retry-queue ".repeat(30) },
    b: { title: "Retry-Queue" },
    c: { id: "retry-queue" },
    d: { title: "Status: unknown" },
    e: { title: "???" },
  });
  expect(await urls("retry-queue")).toEqual(["c", "b", "a"]);
  expect(await urls("status: unknown")).toEqual(["d"]);
  expect(await urls("???")).toEqual(["e"]);
});

test("a title beats the body, and a whole word beats a completion", async () => {
  const { urls } = siteOf({ a: "cached", b: "cache", c: { title: "The cache" }, d: "other" });
  expect(await urls("cache")).toEqual(["c", "b", "a"]);
});

test("a known word is corrected only when nothing else is found", async () => {
  const { urls } = siteOf({ a: "form", b: "from here" });
  expect(await urls("form")).toEqual(["a"]);
  expect(await urls("form here")).toEqual(["b"]);
});

test.each([
  ["type:task", ["a", "b"]],
  ["TYPE:Task queue", ["a"]],
  ['status:"in progress"', ["a"]],
  ["type:task status:done", ["b"]],
  ["type:rule type:task queue", ["a", "c"]],
  ["type:ru", ["c"]],
  ["type: queue", ["a", "c", "d"]],
  ["type:constructor", []],
  ["type:rule untitled", ["c"]],
  ["", []],
  ["()", []],
])("the query %j gives %j", async (query, expected) => {
  const { urls } = siteOf({
    a: { type: "task", status: "in_progress", text: "queue" },
    b: { type: "task", status: "Done" },
    c: { type: "rule", text: "queue" },
    d: { type: "task-group", text: "queue" },
  });
  expect(await urls(query)).toEqual(expected);
});

test("a hit leads to the section that covers most of the query", async () => {
  const sections = [
    { anchor: "", heading: "", text: "A queue." },
    { anchor: "план", heading: "Drain", text: "" },
    { anchor: "limits", heading: "Limits", text: "The queue has a cap." },
  ];
  const { hits, urls } = siteOf({ page: { title: "Worker limits", id: "w-1", type: "rule", sections } });
  expect(await hits("queue cap")).toMatchObject([{ url: "page#limits", heading: "Limits", id: "w-1", type: "rule" }]);
  expect(await hits("drain")).toMatchObject([{ url: encodeURI("page#план"), snippet: { text: sections[2].text } }]);
  expect(await urls("limits")).toEqual(["page"]);
});

test.each([
  ["How do I configure a proxy?", ["guide"]],
  ["what's a proxy", ["clause", "guide"]],
  ["where clause", ["clause"]],
  ["how is it", ["clause"]],
  ['how do I "configure a proxy"', []],
])("the question %j finds %j", async (query, expected) => {
  const { urls } = siteOf({
    guide: "Configuring proxies, clause by clause.",
    clause: "How it is with a proxy: see the where clause.",
  });
  expect((await urls(query)).sort()).toEqual(expected);
});

test("a hit leads to the heading that is the query, not to one that starts with it", async () => {
  const sections = ["sea.tideTable", "sea.tide and others", "sea.tide"].map((heading, at) => ({
    anchor: `s${at}`,
    heading,
    text: "Call sea.tide first.",
  }));
  expect(await siteOf({ page: { sections } }).urls("sea.tide")).toEqual(["page#s2"]);
});
