import { cellOf, length2, type Vec3 } from "../../../core/vec.ts";
import { updateFluids } from "../../physics/fluids.ts";
import { overlapsBlocks, touchedTraits } from "../../physics/senses.ts";
import { boxesMeet, middleOf } from "../../rules/entities.ts";
import { axisOf, beside, stateIn } from "../../rules/items/directions.ts";
import { type ItemStack, sameItem } from "../../rules/items/stack.ts";
import { itemTable } from "../../rules/items/table.ts";
import { SIDE_NORMALS, type Side } from "../../world/sides.ts";
import { Trait } from "../../world/traits.ts";
import { Entity } from "../entity.ts";
import type { Level } from "../level.ts";
import type { Player } from "../player.ts";
import { GRAVITY, isLostToVoid, looseBody, tumble } from "./tumble.ts";

/** Five minutes. */
const DESPAWN_TICKS = 6000;

const SIDE = 0.25;
/** How far beyond its own box a player picks items up. */
const PICKUP_REACH = { sideways: 1, upright: 0.5 };
/** Further than the feet of any player who can pick it up, at an ordinary size. */
const PICKUP_RANGE = 4;
/** How far apart two stacks merge, every how many ticks one looks for another, and among how many. */
const MERGE = { gap: 0.5, restingTicks: 40, movingTicks: 2, most: 64 };
/** In water it rises by `lift` a tick, each tick, up to `topSpeed`. */
const FLOAT = { depth: 0.1, lift: 0.0005, topSpeed: 0.06, drag: 0.99 };
/** Blocks a tick, at which it leaves a block that it is in. */
const ESCAPE_SPEED = 0.2;
const ESCAPES: readonly Side[] = ["north", "south", "west", "east", "up"];
/** Blocks a tick, below which it lies still. */
const REST_SPEED = 0.003;
const FIREPROOF = /^netherite_|^ancient_debris$/;

/** A stack that lies in the world. */
export class DroppedItem extends Entity {
  readonly type = "item";
  #age = 0;
  /** The world's revision when it came to rest. Until that changes, it need not be moved. */
  #restedAt = -1;

  /** `pickupDelay` is in ticks. */
  constructor(
    level: Level,
    pos: Vec3,
    public stack: ItemStack,
    private pickupDelay: number,
  ) {
    super(level.server.nextEntityId(), level);
    this.body = looseBody(SIDE, pos);
    this.setState({ item: stack });
  }

  tick(): void {
    const { level, body } = this;
    const resting = body.onGround && this.#restedAt === level.world.revision;
    if (!resting) this.#move();
    if (++this.#age >= DESPAWN_TICKS || isLostToVoid(body, level.world)) level.remove(this);
    if (this.removed) return;
    if (this.#age % (resting ? MERGE.restingTicks : MERGE.movingTicks) === 0) this.#merge();
    if (--this.pickupDelay > 0) return;
    for (const player of level.playersNear(body, PICKUP_RANGE)) if (!this.removed) this.#offerTo(player);
  }

  override tug(pull: Vec3): void {
    super.tug(pull);
    this.#restedAt = -1;
  }

  #move(): void {
    const { level, body } = this;
    const { world } = level;
    body.near.coverBody(body, world);
    updateFluids(body, world, "push");
    if (body.inWater && body.waterDepth > FLOAT.depth) {
      body.vx *= FLOAT.drag;
      body.vz *= FLOAT.drag;
      if (body.vy < FLOAT.topSpeed) body.vy += FLOAT.lift;
    } else {
      body.vy -= GRAVITY;
    }
    if (overlapsBlocks(body, world)) this.#escape();
    else tumble(body, world);
    const rests = body.onGround && length2(body.vx, body.vz) < REST_SPEED;
    this.#restedAt = rests ? world.revision : -1;
    level.moved(this);
    if (touchedTraits(body, world) & Trait.HurtsInside && this.#isHarmed()) level.remove(this);
  }

  /** Campfires and wither roses harm only the living. */
  #isHarmed(): boolean {
    const { world } = this.level;
    const name = world.table.name(stateIn(world, cellOf(this.body)));
    return name === "cactus" || (/^(lava|fire|soul_fire)$/.test(name) && !FIREPROOF.test(this.stack.name));
  }

  /** It slides out of a block by the nearest open side, or else upwards. */
  #escape(): void {
    const { body, level } = this;
    const middle = middleOf(body);
    const cell = cellOf(middle);
    const gap = (side: Side) => {
      const axis = axisOf(side);
      return 0.5 - (middle[axis] - cell[axis] - 0.5) * SIDE_NORMALS[side][axis];
    };
    const isOpen = (place: Vec3) => !(level.world.traitsAt(place.x, place.y, place.z) & Trait.FullCube);
    const open = ESCAPES.filter((side) => isOpen(beside(cell, side)));
    // Once its middle is out, it makes for the middle of the open cell.
    const isOut = level.world.table.shapes[stateIn(level.world, cell)].length === 0;
    const way = isOut
      ? { x: cell.x + 0.5 - middle.x, y: cell.y + 0.5 - middle.y, z: cell.z + 0.5 - middle.z }
      : SIDE_NORMALS[open.sort((a, b) => gap(a) - gap(b))[0] ?? "up"];
    body.x += way.x * ESCAPE_SPEED;
    body.y += way.y * ESCAPE_SPEED;
    body.z += way.z * ESCAPE_SPEED;
    Object.assign(body, { vx: 0, vy: 0, vz: 0, onGround: false });
  }

  /** The larger stack takes the smaller in, if it all fits. */
  #merge(): void {
    const { level, body } = this;
    const most = itemTable(level.world.table.version).stackSize(this.stack);
    if (this.stack.count >= most) return;
    for (const other of level.entitiesNear(body, 2 * (MERGE.gap + SIDE), MERGE.most)) {
      if (other === this || !(other instanceof DroppedItem) || !sameItem(other.stack, this.stack)) continue;
      const count = this.stack.count + other.stack.count;
      if (count > most || !boxesMeet(body, other.body, MERGE.gap)) continue;
      const [kept, gone] = other.stack.count < this.stack.count ? [this, other] : [other, this];
      kept.#setStack({ ...kept.stack, count });
      kept.#age = Math.min(kept.#age, gone.#age);
      kept.pickupDelay = Math.max(kept.pickupDelay, gone.pickupDelay);
      level.remove(gone);
      if (this.removed) return;
    }
  }

  #offerTo(player: Player): void {
    const { stack: item } = this;
    const reaches = boxesMeet(player.body, this.body, PICKUP_REACH.sideways, PICKUP_REACH.upright);
    if (!player.visible || !reaches || !player.items.inventory.hasRoomFor(item)) return;
    if (!this.server.events.fire("pickUp", { player, item })) return;
    const rest = player.items.give(item);
    this.show({ type: "pickUp", id: this.id, collectorId: player.id, count: item.count - (rest?.count ?? 0) });
    if (rest) this.#setStack(rest);
    else this.level.remove(this);
  }

  #setStack(stack: ItemStack): void {
    this.stack = stack;
    this.setState({ item: stack });
  }
}
