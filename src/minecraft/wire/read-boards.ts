import type { BossBar, ListedPlayer } from "../messages/screen.ts";
import { checkFinite } from "./bytes.ts";
import { BAR_COLORS, BAR_STYLES, BarAction, DISPLAY_SLOTS, GAME_MODES, TEAM_MODES } from "./numbers.ts";
import type { PlayerEntry } from "./packets.ts";
import type { Session } from "./session.ts";
import { readText } from "./text.ts";

/** Reads what stays on a player's screen: the scoreboard, teams, boss bars and the player list. */
export function readBoards(session: Session): void {
  readScores(session);
  readTeams(session);
  readBossBars(session);
  readPlayerList(session);
}

/** Keeps the names of the things of one kind that are shown, and removes them all as the player leaves the server. */
function shownThings({ onLeaving }: Session, postRemoval: (name: string) => void) {
  const names = new Set<string>();
  const remove = (name: string) => {
    names.delete(name);
    postRemoval(name);
  };
  onLeaving.push(() => names.forEach(remove));
  return { add: (name: string) => names.add(name), remove };
}

function readScores(session: Session): void {
  const { connection, version, post } = session;
  const objectives = shownThings(session, (name) => post({ type: "objective", name, title: null }));

  connection.on("scoreboard_objective", ({ name, displayText }) => {
    if (!displayText) return objectives.remove(name);
    objectives.add(name);
    post({ type: "objective", name, title: readText(displayText, version) });
  });
  connection.on("scoreboard_display_objective", ({ position, name }) => {
    post({ type: "displayObjective", slot: DISPLAY_SLOTS[position] ?? "list", name: name || null });
  });
  connection.on("scoreboard_score", ({ itemName: holder, scoreName: objective, value, display_name: display }) => {
    post({ type: "score", objective, holder, value, display: display ? readText(display, version) : null });
  });
  connection.on("reset_score", ({ entity_name: holder, objective_name: objective = null }) => {
    post({ type: "score", objective, holder, value: null, display: null });
  });
}

function readTeams(session: Session): void {
  const { connection, version, post } = session;
  const teams = shownThings(session, (name) => post({ type: "removeTeam", name }));

  connection.on("teams", ({ team: name, mode: sentMode, prefix, suffix, players }) => {
    const mode = typeof sentMode === "number" ? TEAM_MODES[sentMode] : sentMode;
    if (mode === "remove") return teams.remove(name);
    teams.add(name);
    const affixes = prefix && suffix && { prefix: readText(prefix, version), suffix: readText(suffix, version) };
    const members = players && (mode === "leave" ? { leave: players } : { join: players });
    post({ type: "team", name, ...affixes, ...members });
  });
}

function readBossBars(session: Session): void {
  const { connection, version, post } = session;
  const bars = shownThings(session, (id) => post({ type: "bossBar", id, bar: null }));

  connection.on("boss_bar", ({ entityUUID: id, action, title, health, color, dividers }) => {
    if (action === BarAction.Remove) return bars.remove(id);
    checkFinite(health ?? 0);
    bars.add(id);
    const bar: Partial<BossBar> = {};
    if (title) bar.title = readText(title, version);
    if (health !== undefined) bar.progress = health;
    if (color !== undefined) bar.color = BAR_COLORS[color];
    if (dividers !== undefined) bar.style = BAR_STYLES[dividers];
    post({ type: "bossBar", id, bar });
  });
}

function readPlayerList({ connection, version, playerNames, onLeaving, post }: Session): void {
  function remove(uuid: string): void {
    playerNames.delete(uuid);
    post({ type: "listedPlayer", uuid, player: null });
  }

  connection.on("player_info", ({ action, data }) => {
    for (const entry of data) {
      const { uuid, displayName } = entry;
      // A profile that is sent again changes nothing.
      const profile = playerNames.has(uuid) ? undefined : entry.player;
      const player = changesOf(entry, profile);
      if (action.update_display_name) player.displayName = displayName ? readText(displayName, version) : null;
      if (profile) playerNames.set(uuid, profile.name);
      if (playerNames.has(uuid)) post({ type: "listedPlayer", uuid, player });
    }
  });
  connection.on("player_remove", ({ players }) => players.forEach(remove));
  onLeaving.push(() => [...playerNames.keys()].forEach(remove));
}

function changesOf({ gamemode, listed, latency }: PlayerEntry, profile: PlayerEntry["player"]): Partial<ListedPlayer> {
  const player: Partial<ListedPlayer> = {};
  if (profile) {
    const { value, signature } = profile.properties.find(({ name }) => name === "textures") ?? {};
    player.name = profile.name;
    player.skin = value === undefined ? null : { value, ...(signature && { signature }) };
    // Until the server says otherwise.
    player.listed = false;
  }
  if (gamemode !== undefined) player.gameMode = GAME_MODES[gamemode] ?? "survival";
  if (listed !== undefined) player.listed = Boolean(listed);
  if (latency !== undefined) player.ping = latency;
  return player;
}
