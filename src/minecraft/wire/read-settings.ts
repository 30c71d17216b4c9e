import type { DownMessage } from "../messages/down.ts";
import { plainName, TICKS_PER_SECOND } from "../world/versions.ts";
import { checkFinite } from "./bytes.ts";
import { FEATURES } from "./features.ts";
import type { MovingBorder, Packets } from "./packets.ts";
import { dimensionOf } from "./read-world.ts";
import { registryName, type Session } from "./session.ts";

const USUAL_TICKS_PER_MS = TICKS_PER_SECOND / 1000;

/** Reads what holds for a whole world: its time and pace, its difficulty and its border. */
export function readSettings(session: Session): void {
  const { connection, post } = session;
  connection.on("difficulty", ({ difficulty }) => {
    // An id that has no name comes as a number.
    if (typeof difficulty === "string") post({ type: "difficulty", difficulty });
  });
  // A frozen game's players move on as before.
  connection.on("set_ticking_state", ({ tick_rate }) => session.setTickRate(tick_rate));
  session.onLeaving.push(() => session.setTickRate(TICKS_PER_SECOND));
  readTime(session);
  readBorder(session);
}

function readTime(session: Session): void {
  const { connection, meters, post } = session;
  let reportAge = meters.watchAge();
  /** From 26.1 a server keeps several clocks, and each dimension type names the one that it goes by. */
  const clocks = new Map<string | undefined, { ticks: number; atAge: number; rate: number }>();
  let ownClock = "";

  function enter({ worldState }: Packets["respawn" | "login"]): void {
    ownClock = plainName(dimensionOf(session, worldState.dimension).default_clock ?? "overworld");
    reportAge = meters.watchAge();
  }

  connection.on("login", enter);
  connection.on("respawn", enter);
  session.onLeaving.push(() => clocks.clear());
  connection.on("update_time", (packet) => {
    const age = Number(packet.age);
    reportAge(age);
    if ("time" in packet) return post({ type: "time", dayTime: Number(packet.time), advances: packet.tickDayTime });
    for (const { id, totalTicks, rate } of packet.clockUpdates) {
      checkFinite(rate);
      clocks.set(registryName(session, "world_clock", id), { ticks: totalTicks, atAge: age, rate });
    }
    const clock = clocks.get(ownClock);
    if (!clock) return;
    post({
      type: "time",
      dayTime: Math.floor(clock.ticks + (age - clock.atAge) * clock.rate),
      advances: clock.rate > 0,
    });
  });
}

function readBorder({ connection, version, beforeDelivery, onLeaving, post }: Session): void {
  let nextSize: (() => DownMessage) | null = null;
  /** The server's. A border that counts ticks moves with them. */
  let ticksPerMs = USUAL_TICKS_PER_MS;

  function resize({ oldDiameter: from, newDiameter: to, speed: duration }: MovingBorder): void {
    checkFinite(from, to);
    // Minestom sends milliseconds in every version.
    const countsTicks = FEATURES[version].borderTicks && connection.dialect !== "minestom";
    let lastMs = performance.now();
    let passed = 0;
    nextSize = () => {
      const nowMs = performance.now();
      passed += (nowMs - lastMs) * (countsTicks ? ticksPerMs : 1);
      lastMs = nowMs;
      if (passed >= duration) nextSize = null;
      return { type: "border", size: nextSize ? from + ((to - from) * passed) / duration : to };
    };
    post(nextSize());
  }

  function centre({ x, z }: Packets["world_border_center"]): void {
    checkFinite(x, z);
    post({ type: "border", centerX: x, centerZ: z });
  }

  connection.on("world_border_center", centre);
  connection.on("world_border_size", ({ diameter }) =>
    resize({ oldDiameter: diameter, newDiameter: diameter, speed: 0 }),
  );
  connection.on("world_border_lerp_size", resize);
  connection.on("initialize_world_border", (packet) => {
    centre(packet);
    resize(packet);
  });
  connection.on("set_ticking_state", ({ tick_rate: rate, is_frozen: isFrozen }) => {
    checkFinite(rate);
    ticksPerMs = isFrozen ? 0 : Math.max(rate, 0) / 1000;
  });
  beforeDelivery.push(() => nextSize && post(nextSize()));
  onLeaving.push(() => {
    nextSize = null;
    ticksPerMs = USUAL_TICKS_PER_MS;
  });
}
