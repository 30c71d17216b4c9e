import fc from "fast-check";
import minecraftData from "minecraft-data";
import chunkLoader from "prismarine-chunk";
import nbt from "prismarine-nbt";
import { Vec3 } from "vec3";
import { describe, expect, it, vi } from "vitest";
import { Codec } from "../../src/minecraft/wire/codec.ts";
import { writeSection } from "../../src/minecraft/wire/listener/write-section.ts";
import { blockTable } from "../../src/minecraft/world/blocks.ts";
import { GAME_VERSIONS } from "../../src/minecraft/world/versions.ts";
import { at } from "../conformance/helpers.ts";
import { eventually, joined, served, stockClient } from "./helpers.ts";

// These read the listener's packets with code that is not ours.
describe.each(GAME_VERSIONS)("on %s", (mcVersion) => {
  const data = minecraftData(mcVersion);

  it("writes sections that prismarine-chunk reads, at every size of palette", () => {
    const { unloaded } = blockTable(mcVersion);
    const sizes = [1, 2, 16, 17, 33, 65, 129, 256, 257, 4096];
    const property = fc.property(fc.nat(unloaded), (first) => {
      const sections = sizes.map((size) =>
        Uint16Array.from({ length: 4096 }, (_, index) => (first + 5 * ((index * 7919) % size)) % unloaded),
      );
      const column = new (chunkLoader(mcVersion))({ minY: 0, worldHeight: 16 * sizes.length });
      column.load(Buffer.concat(sections.map((section) => writeSection(section, mcVersion).bytes)));
      return sections.every((section, level) =>
        section.every(
          (state, i) => column.getBlockStateId(new Vec3(i & 15, level * 16 + (i >> 8), (i >> 4) & 15)) === state,
        ),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 2 });
  });

  it("sends what a game client needs to log in, and nothing that minecraft-protocol cannot read", async () => {
    const server = await served({ mcVersion, speed: 5 });
    const { game } = server;
    await game.command("setblock 3 64 5 chest");
    const { all, packets, faults } = await joined(server, "Alex");

    const registries = Object.fromEntries(all("registry_data").map(({ id, entries }) => [id.slice(10), entries]));
    const variants =
      mcVersion === "1.21.4" ? ["painting", "wolf"] : ["cat", "chicken", "cow", "frog", "pig", "wolf_sound"];
    for (const variant of variants) expect(registries[`${variant}_variant`].length).toBeGreaterThan(0);
    const tags = all("tags")[0].tags.flatMap(({ tags }) => tags);
    const members = (name) => tags.find(({ tagName }) => tagName === `minecraft:${name}`)?.entries;
    for (const tag of ["climbable", "crops", "fences", "leaves", "logs", "mineable/axe", "walls", "wool"]) {
      const ofBlocks = all("tags")[0].tags.find(({ tagType }) => tagType === "minecraft:block");
      expect(ofBlocks.tags.find(({ tagName }) => tagName === `minecraft:${tag}`).entries).not.toEqual([]);
    }
    const values = JSON.stringify(
      Object.values(registries).flatMap((entries) => entries.map(({ value }) => nbt.simplify(value))),
    );
    expect([...values.matchAll(/#minecraft:([\w/]+)/g)].filter(([, name]) => !members(name))).toEqual([]);
    expect(members("climbable")).toContain(data.blocksByName.ladder.id);
    expect(members("mineable/pickaxe")).toContain(data.blocksByName.iron_ore.id);

    await eventually(() => expect(all("map_chunk")).toHaveLength(25));
    const order = packets.map(({ name, fields }) => fields.reason ?? name);
    const steps = ["login", "level_chunks_load_start", "position", "update_view_position", "map_chunk"];
    expect(order.filter((name, index) => steps.includes(name) && order.indexOf(name) === index)).toEqual(steps);
    const [chunk] = all("map_chunk");
    expect(chunk).toMatchObject({ x: 0, z: 0, blockEntities: [{ x: 3, y: 64, z: 5 }] });
    // One section under the world, nine up to the chest, and one above that.
    expect([BigInt(chunk.skyLightMask[0].toString()), chunk.skyLight.length]).toEqual([0x7ffn, 11]);

    const bob = await game.spawn("Bob", at(2, 0));
    bob.startPathTo(at(5, 5));
    for (const text of ["one", "two"]) bob.chat(text);
    for (const command of [
      'give @a bow[custom_name="A",damage=2,enchantments={power:1},rarity=epic,food={nutrition:1},custom_data={a:1}]',
      ...["effect give Alex speed", "effect clear Alex", "gamemode creative Alex", "op Alex", "summon sheep 4 64 0"],
      ...["team add red", "team join red Bob", "team leave Bob", "team remove red", 'bossbar add b "B"'],
      ...["bossbar set b players Alex", "bossbar set b value 1", "scoreboard objectives add s dummy", "kill Alex"],
      ...["scoreboard players set Bob s 1", "playsound ui.toast.in master Alex 0 64 0", 'title Alex title "End"'],
    ]) {
      await game.command(command);
    }
    await eventually(() =>
      expect(all("entity_head_rotation").length * all("set_title_text").length).toBeGreaterThan(0),
    );
    expect(all("player_chat").map(({ globalIndex = "none" }) => globalIndex)).toEqual(
      mcVersion === "1.21.4" ? ["none", "none"] : [0, 1],
    );
    const commands = all("declare_commands").map(({ nodes }) => nodes.map((node) => node.extraNodeData?.name));
    expect(commands.map((names) => [names.includes("msg"), names.includes("give")])).toEqual([
      [true, false],
      [true, true],
    ]);
    expect(faults).toEqual([]);
  });
});

it("sends only the names of a registry's entries to a client that has the game's data pack", async () => {
  const server = await served();
  const { client, all } = stockClient(server, "Alex");
  // The library answers that it has no pack.
  const write = client.write.bind(client);
  client.write = (name, fields) => write(name, name === "select_known_packs" ? all(name)[0] : fields);
  await eventually(() => expect(all("login")).toHaveLength(1));
  expect(all("select_known_packs")[0].packs).toEqual([{ namespace: "minecraft", id: "core", version: "1.21.4" }]);
  const withValues = all("registry_data").filter(({ entries }) => entries.some(({ value }) => value));
  expect(withValues.map(({ id }) => id)).toEqual(["minecraft:dimension_type"]);
  expect(all("registry_data")).toHaveLength(12);
});

it("encodes a shared message once, however many players get it", async () => {
  const server = await served({ speed: 5 });
  const clients = [];
  for (const name of ["A", "B", "C"]) clients.push(await joined(server, name));
  const bob = await server.game.spawn("Bob", at(2, 0));
  await server.game.sleep(3);
  const serialize = vi.spyOn(Codec.prototype, "serialize");
  bob.input = { forward: true };
  bob.chat("hi");
  await server.game.command("setblock 9 64 9 stone");
  await server.game.sleep(10);
  await server.game.close();
  await Promise.all(clients.map(({ ended }) => ended));
  const encoded = serialize.mock.calls.map(([name]) => name);
  serialize.mockRestore();
  for (const name of ["rel_entity_move", "player_chat", "block_change"]) {
    const count = encoded.filter((other) => other === name).length;
    expect(count).toBeGreaterThan(0);
    expect(clients.map(({ all }) => all(name).length)).toEqual([count, count, count]);
  }
});
