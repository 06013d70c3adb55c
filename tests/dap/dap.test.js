// The script debugger, driven by VS Code's own test client. `tabor` must be on the path.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { DebugClient } from "@vscode/debugadapter-testsupport";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "dap-")));
const mod = join(folder, "my mod");
const path = join(mod, "scripts", "trial.js");
const game = ["run", "trial", "--mod", mod, "--ticks", "300", "--json"];
process.env.TABOR_HOME = join(folder, "home");
execFileSync("tabor", ["new", mod]);
writeFileSync(
  path,
  `function roll(sides) {
  const face = Math.floor(Math.random() * sides);
  return face + 1;
}

Engine.every(1, function second() {
  const now = { tick: Engine.tick(), players: [1, 2] };
  Engine.state.last = roll(6);
  console.log("rolled at", now.tick);
});
`,
);
after(() => rmSync(folder, { recursive: true }));

async function stopAfter(client, request) {
  const [stopped] = await Promise.all([client.waitForEvent("stopped"), request()]);
  const { stackFrames } = (await client.stackTraceRequest({ threadId: 1 })).body;
  return { where: [stopped.body.reason, ...stackFrames.map((frame) => `${frame.name}:${frame.line}`)].join(" "), stackFrames };
}

async function debug(client) {
  client.defaultTimeout = 30000;
  await Promise.all([client.waitForEvent("initialized"), client.initializeRequest()]);
  await client.launchRequest({});
  const breakpoints = [{ line: 8, condition: "now.tick === 75" }, { line: 99 }];
  const set = await client.setBreakpointsRequest({ source: { path }, breakpoints });
  assert.deepEqual(set.body.breakpoints.map((each) => each.verified), [true, false]);

  const first = await stopAfter(client, () => client.configurationDoneRequest());
  assert.deepEqual([first.where, first.stackFrames[0].source.path], ["breakpoint second:8", path]);
  const inner = await stopAfter(client, () => client.stepInRequest({ threadId: 1 }));
  assert.equal(inner.where, "step roll:2 second:8");

  const open = async (variablesReference) => (await client.variablesRequest({ variablesReference })).body.variables;
  const locals = async (frame) => open((await client.scopesRequest({ frameId: frame.id })).body.scopes[0].variablesReference);
  assert.deepEqual((await locals(inner.stackFrames[0])).map(({ name, value }) => [name, value]), [["sides", "6"]]);
  const [now] = await locals(inner.stackFrames[1]);
  assert.deepEqual((await open(now.variablesReference)).map(({ value }) => value), ["75", "[1,2]"]);
  const evaluate = (expression) => client.evaluateRequest({ expression, frameId: inner.stackFrames[1].id });
  assert.equal((await evaluate("now.tick + 1")).body.result, "76");
  await assert.rejects(evaluate("sides"), /not defined/);

  assert.equal((await stopAfter(client, () => client.nextRequest({ threadId: 1 }))).where, "step roll:3 second:8");
  assert.equal((await stopAfter(client, () => client.stepOutRequest({ threadId: 1 }))).where, "step second:9");
  const logged = client.waitForEvent("output");
    const ending = [client.waitForEvent("exited"), client.waitForEvent("terminated")];
  const [exited] = await Promise.all([...ending, client.continueRequest({ threadId: 1 })]);
  assert.equal(exited.body.exitCode, 0);
  await client.disconnectRequest({});
  assert.equal((await logged).body.output, "rolled at 75\n");
}

test("over stdio", async () => {
  const child = spawn("tabor", [...game, "--dap", "stdio"], { stdio: ["pipe", "pipe", "ignore"] });
  const client = new DebugClient("", "", "tabor");
  client.connect(child.stdout, child.stdin);
  await debug(client).finally(() => child.kill());
});

async function listening(args) {
  const child = spawn("tabor", [...args, "--dap", "0"]);
  const [note] = await once(child.stderr, "data");
  const client = new DebugClient("", "", "tabor");
  await client.start(Number(/127\.0\.0\.1:(\d+)/.exec(note)[1]));
  return { child, client };
}

test("over loopback, with the same state hash as without a debugger", async () => {
  const { child, client } = await listening(game);
  try {
    const printed = once(child.stdout, "data");
    await debug(client);
    const plain = execFileSync("tabor", game, { stdio: ["ignore", "pipe", "ignore"] });
    assert.equal(JSON.parse((await printed)[0]).state_hash, JSON.parse(plain).state_hash);
  } finally {
    child.kill();
  }
});

test("a running game can be paused, and runs on when the client leaves", async () => {
  const { child, client } = await listening(game);
  try {
    await client.initializeRequest();
    await client.pauseRequest({ threadId: 1 });
    assert.equal((await stopAfter(client, () => client.configurationDoneRequest())).where, "pause (module):6");
    const [[code]] = await Promise.all([once(child, "exit"), client.disconnectRequest({})]);
    assert.equal(code, 0);
  } finally {
    child.kill();
  }
});


test("a bot stops at a breakpoint, and the game ends with the same state hash", async () => {
  const bot = join(mod, "ai", "counter.js");
  mkdirSync(join(mod, "ai"), { recursive: true });
  writeFileSync(bot, "Engine.every(1, function think() {\n  Engine.state.turns = (Engine.state.turns ?? 0) + 1;\n});\n");
  const args = [...game, "--bot", "1=counter", "--bot", "2=counter"];
  const { child, client } = await listening(args);
  try {
    const printed = once(child.stdout, "data");
    await client.initializeRequest();
    await client.setBreakpointsRequest({ source: { path: bot }, breakpoints: [{ line: 2, condition: "Engine.tick() === 50" }] });
    const player = async () => (await client.evaluateRequest({ expression: "Engine.me()", frameId: 1 })).body.result;
    assert.equal((await stopAfter(client, () => client.configurationDoneRequest())).where, "breakpoint think:2");
    assert.equal(await player(), "1");
    await stopAfter(client, () => client.continueRequest({ threadId: 1 }));
    assert.equal(await player(), "2");
    await client.disconnectRequest({});
    const plain = execFileSync("tabor", args, { stdio: ["ignore", "pipe", "ignore"] });
    assert.equal(JSON.parse((await printed)[0]).state_hash, JSON.parse(plain).state_hash);
  } finally {
    child.kill();
  }
});

test("a failed request has its cause in its body, and a client can end the game", async () => {
  const { child, client } = await listening([...game.slice(0, 4), "--ticks", "100000000"]);
  try {
    await client.initializeRequest();
    const response = await new Promise((resolve) => client.doSend("stackTrace", { threadId: 1 }, resolve));
    assert.deepEqual([response.success, response.body.error.variables._cause], [false, "the scripts are running"]);
    await client.configurationDoneRequest();
    const [[code]] = await Promise.all([once(child, "exit"), client.disconnectRequest({ terminateDebuggee: true })]);
    assert.equal(code, 0);
  } finally {
    child.kill();
  }
});
