import type { Hasher } from "../../../core/hash.ts";
import type { Vec3 } from "../../../core/vec.ts";
import type { Difficulty } from "../../messages/screen.ts";
import { stateIn } from "../../rules/items/directions.ts";
import { type PermitName, permits } from "../../rules/items/permits.ts";
import type { Hand } from "../../rules/items/stack.ts";
import type { Command } from "../commands/command.ts";
import { builtInCommands } from "../commands/run.ts";
import type { Entity } from "../entity.ts";
import type { Level } from "../level.ts";
import type { Player } from "../player.ts";
import type { Server } from "../server.ts";
import { Border } from "./border.ts";
import type { CustomBar } from "./boss-bar.ts";
import { isNight, isSunny } from "./daylight.ts";
import { DEFAULT_RULES, type GameRule, type GameRules } from "./game-rules.ts";
import { PlayerList } from "./player-list.ts";
import { holderOf, Scoreboard } from "./scoreboard.ts";
import { Timers } from "./timers.ts";

/** How far a sound of volume 1 or less carries, in blocks. */
export const SOUND_RANGE = 16;

export interface SoundOptions {
  /** Default `"master"`. */
  category?: string;
  volume?: number;
  pitch?: number;
  /** A player whose client makes the sound by itself. */
  except?: Entity | null;
}

export interface SpawnPoint {
  readonly level: Level;
  readonly pos: Vec3;
}

/** The setting of a game: its rules, its time of day, who may do what, and all that players read and hear. */
export class Stage {
  readonly rules: GameRules = { ...DEFAULT_RULES };
  difficulty: Difficulty = "normal";
  /** Ticks since the first dawn. */
  dayTime = 0;
  readonly border = new Border();
  /** Null until a command sets it: players then start on any safe ground. */
  worldSpawn: Vec3 | null = null;
  /** How far from the world spawn only operators build, in blocks. 0 is off. */
  spawnProtection = 0;
  /** By player name. */
  readonly spawnPoints = new Map<string, SpawnPoint>();
  /** Names, in lower case. */
  readonly operators = new Set<string>();
  readonly playerList = new PlayerList();
  readonly scoreboard: Scoreboard;
  readonly bossBars = new Map<string, CustomBar>();
  readonly timers = new Timers();
  /** By name. A minigame may add its own. */
  readonly commands: Record<string, Command> = builtInCommands();
  readonly #tags = new WeakMap<Entity, Set<string>>();

  constructor(private readonly server: Server) {
    this.scoreboard = new Scoreboard((message) => server.broadcast(message));
    server.events.on("death", ({ entity, attacker }) => this.scoreboard.countDeath(entity, attacker), "last");
  }

  get isNight(): boolean {
    return isNight(this.dayTime);
  }

  get isSunny(): boolean {
    return isSunny(this.dayTime);
  }

  setRule(name: GameRule, value: boolean): void {
    this.rules[name] = value;
    if (name === "advance_time") this.setDayTime(this.dayTime);
    if (name === "immediate_respawn") this.server.broadcast({ type: "immediateRespawn", enabled: value });
  }

  setDayTime(dayTime: number): void {
    this.dayTime = dayTime;
    this.server.broadcast({ type: "time", dayTime, advances: this.rules.advance_time });
  }

  isOp(player: Player): boolean {
    return this.operators.has(player.name.toLowerCase());
  }

  /** What the `tag` command has put on an entity. */
  tagsOf(entity: Entity): Set<string> {
    const tags = this.#tags.get(entity) ?? new Set();
    this.#tags.set(entity, tags);
    return tags;
  }

  /** Whether the player may click this block at all: it is within the border, and not under spawn protection. */
  mayInteract(player: Player, cell: Vec3): boolean {
    return this.border.contains(cell) && !this.#isProtected(player, cell);
  }

  /** Tells a player whose click was refused, if that was for spawn protection. */
  explainRefusal(player: Player, cell: Vec3): void {
    if (!this.#isProtected(player, cell)) return;
    const place = `${cell.x}, ${cell.y}, ${cell.z}`;
    const rich = { translate: "build.spawn_protection", with: [place] };
    player.send({ type: "message", kind: "actionBar", text: `${place} is under spawn protection`, rich, sender: null });
  }

  /** Whether the player may break this block, or use the item in a hand on it. */
  mayWork(player: Player, cell: Vec3, permit: PermitName, hand: Hand): boolean {
    const { gameMode, level } = player;
    if (gameMode === "spectator" || !this.mayInteract(player, cell)) return false;
    return (
      gameMode !== "adventure" || permits(player.equipped(hand), permit, level.world.table, stateIn(level.world, cell))
    );
  }

  /** Whether the rule `pvp` and their teams let one player hurt another. */
  mayHarm(attacker: Entity, victim: Entity): boolean {
    if (attacker.type !== "player" || victim.type !== "player") return true;
    const team = this.scoreboard.teamOf(holderOf(attacker));
    return this.rules.pvp && (!team || team.friendlyFire || team !== this.scoreboard.teamOf(holderOf(victim)));
  }

  /** Everyone in range hears it. */
  playSound(level: Level, { x, y, z }: Vec3, name: string, options: SoundOptions = {}): void {
    const { category = "master", volume = 1, pitch = 1, except } = options;
    const sound = { type: "sound", name, category, x, y, z, volume, pitch } as const;
    const range = SOUND_RANGE * Math.max(volume, 1);
    for (const player of level.playersNear(sound, range)) if (player !== except) player.send(sound);
  }

  /** Call it whenever a player enters a world, before others are shown its body. */
  enter(player: Player): void {
    player.send({ type: "difficulty", difficulty: this.difficulty });
    player.send({ type: "time", dayTime: this.dayTime, advances: this.rules.advance_time });
    player.send({ type: "immediateRespawn", enabled: this.rules.immediate_respawn });
    player.send(this.border.message);
    // A client keeps the rest from one world to the next.
    if (this.playerList.has(player)) return;
    this.playerList.add(player);
    for (const message of this.scoreboard.messages()) player.send(message);
    for (const bar of this.bossBars.values()) bar.show(player);
  }

  tick(): void {
    if (this.rules.advance_time) this.dayTime++;
    if (this.border.tick()) this.server.broadcast(this.border.message);
    for (const player of this.server.players.values()) {
      const damage = this.border.damageAt(player.body);
      if (damage > 0) player.hurt(damage, "outside_border");
    }
    this.timers.tick();
  }

  addToHash(hasher: Hasher): void {
    hasher.int(this.dayTime).number(this.border.size);
  }

  #isProtected(player: Player, cell: Vec3): boolean {
    if (this.spawnProtection === 0 || player.level !== this.server.overworld || this.isOp(player)) return false;
    const { x, z } = this.worldSpawn ?? { x: 0, z: 0 };
    return Math.max(Math.abs(cell.x - Math.floor(x)), Math.abs(cell.z - Math.floor(z))) <= this.spawnProtection;
  }
}
