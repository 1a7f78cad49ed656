// What overload is slowing, and the worker processes that hold the bodies.

import { tag } from "../dom.js";
import { counted, duration, number } from "../format.js";
import { badge, none, table } from "../parts.js";

// These are put off when a tick is full, but no level slows them.
const UNSLOWED = ["orders", "dozers"];
const KINDS = {
  thoughts: "Unprompted thoughts",
  paths: "Path searches",
  scans: "Scans and plans",
  queries: "Queries",
  observations: "Observations",
  orders: "New orders",
  dozers: "Ticks of idle NPCs",
};

const pace = (slowdown) => (slowdown > 1 ? badge("warn", `1/${slowdown} pace`) : badge("good", "full pace"));

export function drawShedding({ slowdown, seconds, waiting, deferred, earlyKeepAlives: early }) {
  const columns = {
    Work: (kind) => KINDS[kind],
    Pace: (kind) => (kind === "paths" && slowdown > 1 ? badge("warn", "1/2 pace or less") : pace(UNSLOWED.includes(kind) ? 1 : slowdown)),
    Waiting: (kind) => number(waiting[kind] ?? 0),
    "Times put off": (kind) => number(deferred[kind] ?? 0),
  };
  const past = seconds ? `Overloaded for ${duration(Math.ceil(seconds) * 1000)} since the start.` : "Nothing has been slowed since the start.";
  return tag("div.stack.tight", table(columns, Object.keys(KINDS)), none(early ? `${past} ${counted(early, "keep-alive")} answered ahead of a backlog.` : past));
}

const WORKERS = {
  Worker: ({ number: n, host, pid }) => `${n}: ${host}${pid ? `, process ${pid}` : ""}`,
  State: ({ status, shedding }) => (status === "running" ? pace(shedding.slowdown) : badge("warn", status)),
  NPCs: ({ npcs }) => number(npcs),
  "Ticks a second": ({ ticks }) => (ticks ? number(ticks.perSecond) : "–"),
  "Work, 95th percentile": ({ ticks }) => (ticks ? duration(ticks.workMs.p95) : "–"),
  Restarts: ({ restarts }) => number(restarts),
};

export const drawWorkers = (workers) => table(WORKERS, workers, "No workers.");
