// Where `trials.js` sets its jobs.

export const LONGEST_TICKS = 1500;
export const SIDES = [
  [0, -1, 0],
  [0, 1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
];

export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
export const shifted = ({ x, y, z }, [dx, dy, dz]) => ({ x: x + dx, y: y + dy, z: z + dz });
export const cellOf = ({ x, y, z }) => ({ x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) });
export const words = ({ x, y, z }) =>
  [x, y, z].map((value) => (Number.isInteger(value) ? value : value.toFixed(4))).join(" ");

/** A bot in a world, and what every trial asks of the two. */
export class Site {
  constructor(game, bot, { start, goal }, options) {
    Object.assign(this, { game, bot, start, goal, options, random: game.random("jobs") });
    this.eyeHeight = bot.eyes.y - bot.pos.y;
  }

  nameAt = (pos) => this.game.blockAt(pos).name;
  isOpen = (pos) => ["air", "water"].includes(this.nameAt(pos));
  reaches = async (pos) => (await this.bot.findPath(pos, this.options))?.reachable === true;

  /** A way to somewhere in the world. */
  async way(options = this.options) {
    const { random, start, goal } = this;
    const between = (axis) => random.int(Math.floor(start[axis]), Math.floor(Math.max(start[axis], goal[axis])));
    const target = random.pick([goal, start, { x: between("x"), y: between("y"), z: between("z") }]);
    return (await this.bot.findPath(target, options))?.nodes ?? [];
  }

  /** A place that the bot can get to, with its head in the air or, now and then, under water. */
  async place() {
    const media = this.random.pick([["air"], ["air"], ["air", "water"]]);
    const nodes = (await this.way()).filter((node) =>
      media.includes(this.nameAt(shifted(node, [0, this.eyeHeight, 0]))),
    );
    return nodes.length > 0 ? shifted(this.random.pick(nodes), [0, 0, 0]) : undefined;
  }

  /** Whether there is only air or water between eyes at that place and that point, or the cell of the point. */
  sees(place, point) {
    const eyes = shifted(place, [0, this.eyeHeight, 0]);
    const along = (share) => ["x", "y", "z"].map((axis) => (point[axis] - eyes[axis]) * share);
    const cells = Array.from({ length: 60 }, (_, step) => shifted(eyes, along(step / 60))).flatMap((at) =>
      SIDES.map((side) =>
        cellOf(
          shifted(
            at,
            side.map((by) => by * 0.1),
          ),
        ),
      ),
    );
    return gap(eyes, point) < 3.8 && cells.every((cell) => gap(cell, cellOf(point)) === 0 || this.isOpen(cell));
  }

  /** A cell that `suits`, in view of a place that the bot can get to, and well clear of the body there. */
  async cellInView(suits) {
    const place = await this.place();
    for (let tries = 0; place && tries < 60; tries++) {
      const cell = shifted(cellOf(place), [this.random.int(-3, 3), this.random.int(-2, 3), this.random.int(-3, 3)]);
      const middle = shifted(cell, [0.5, 0.5, 0.5]);
      const isAside = Math.hypot(middle.x - place.x, middle.z - place.z) > 0.9;
      if (isAside && suits(cell, place) && this.sees(place, middle)) return { place, cell };
    }
    return undefined;
  }

  /** Plays until `condition` holds. False if that takes too long. */
  async until(condition, limit = LONGEST_TICKS) {
    for (let ticks = 0; ticks < limit && !condition(); ticks++) await this.game.sleep(1);
    return condition();
  }

  /** The fault of the running task: why it fails, or that the game does not bear out its success. */
  async outcome(isDone) {
    const { ok, reason } = await this.bot.awaitTask(LONGEST_TICKS);
    return ok ? (isDone() ? "" : "false success") : reason;
  }

  async run(...commands) {
    for (const command of commands) await this.game.command(command);
    await this.game.sleep(8);
  }

  /** Summons a pig, and returns it as the bot sees it. */
  async pig(pos, data) {
    await this.run(`summon pig ${words(pos)} ${data}`);
    return this.bot.nearestEntity("pig");
  }
}

/** Rock with pockets of air, water, lava, gravel and bedrock, around a small room. */
export async function underground(game, random) {
  await game.command("fill -3 56 -3 14 73 14 stone");
  for (let pocket = 0; pocket < 40; pocket++) {
    const corner = { x: random.int(-1, 11), y: random.int(59, 69), z: random.int(-1, 11) };
    const block = random.pick(["air", "air", "air", "dirt", "gravel", "bedrock", "water", "lava", "oak_fence"]);
    const far = shifted(corner, [random.int(0, 2), random.int(0, 2), random.int(0, 2)]);
    await game.command(`fill ${words(corner)} ${words(far)} ${block}`);
  }
  await game.command("fill -1 63 -1 1 66 1 stone");
  await game.command("fill 0 64 0 0 65 0 air");
  await game.sleep(40);
  return { start: { x: 0.5, y: 64, z: 0.5 }, goal: { x: 10.5, y: 64, z: 10.5 } };
}
