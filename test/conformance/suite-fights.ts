import { expect, it } from "vitest";
import { at, collect, OK } from "./helpers.ts";

export function fights(play) {
  it("kills a zombie with a sword", async () => {
    const { bot, run, until } = await play("time set midnight");
    const [hurts, deaths] = [collect(bot, "entityHurt"), collect(bot, "entityDeath")];
    await run("give Bob diamond_sword", 'summon zombie 6 64 0 {NoAI:true,IsBaby:true,CustomName:"Tim"}');
    const zombie = await until(() => bot.nearestEntity("zombie"));
    expect(zombie).toMatchObject({ baby: true, customName: { text: "Tim" }, health: 20 });
    const task = bot.startAttack(zombie);
    expect([await task.done, task.hits]).toMatchObject([OK, 3]);
    expect(hurts[0]).toMatchObject({ entity: zombie, cause: "player_attack" });
    expect(deaths).toEqual([{ entity: zombie }]);
  });

  it("jabs with a spear, where the version has one", async () => {
    const { game, bot, run, until } = await play();
    if (["1.21.4", "1.21.8"].includes(game.mcVersion)) return expect(run("give Bob iron_spear")).rejects.toThrow();
    const hurts = collect(bot, "entityHurt");
    await run("give Bob iron_spear", "summon chicken 8 64 0 {NoAI:true}");
    expect(await bot.startAttack(await until(() => bot.nearestEntity("chicken"))).done).toMatchObject(OK);
    expect(hurts).toMatchObject([{ cause: "spear" }, { cause: "spear" }]);
  });

  it("reaches as far as the game says", async () => {
    const { game, bot, run, until } = await play();
    await run("summon cow 5 64 0 {NoAI:true}");
    const cow = await until(() => bot.nearestEntity("cow"));
    expect(bot.attack(cow)).toBe(false);
    await run("attribute Bob entity_interaction_range base set 6");
    await game.sleep(4);
    expect(bot.attack(cow)).toBe(true);
  });

  it("shoots a bow", async () => {
    const { bot, run, until } = await play();
    const hurts = collect(bot, "entityHurt");
    await run("give Bob bow", "give Bob arrow 9", "summon chicken 10 64 0 {NoAI:true}");
    const task = bot.startAttack(await until(() => bot.nearestEntity("chicken")));
    expect(await task.done).toMatchObject(OK);
    expect(hurts).toMatchObject([{ cause: "arrow" }]);
    expect(bot.inventory.count("arrow")).toBe(9 - task.shots);
  });

  it("is knocked back, burns, dies and comes back", async () => {
    const { game, bot, run, spawn, until } = await play("setworldspawn 5 64 5");
    const alex = await spawn("Alex", at(-2, 0));
    const [damage, deaths, swings] = ["damage", "death", "entitySwing"].map((event) => collect(bot, event));
    await game.sleep(5);
    alex.attack(bot);
    await game.sleep(20);
    expect(damage).toMatchObject([{ amount: 1, cause: "player_attack", attacker: { name: "Alex" } }]);
    expect(swings).toMatchObject([{ entity: { name: "Alex" } }]);
    expect(bot.pos.x).toBeGreaterThan(2);
    await run("execute at Bob run setblock ~ ~ ~ lava");
    await until(() => bot.onFire && alex.nearestEntity("player").onFire);
    await until(() => deaths.length > 0);
    expect(deaths).toMatchObject([{ cause: "lava", message: { text: expect.stringContaining("lava") } }]);
    await run("summon pig 9 64 9 {NoAI:true}");
    const pig = await until(() => bot.nearestEntity("pig"));
    bot.respawn();
    await until(() => bot.alive && bot.onGround && alex.nearestEntity("player"));
    expect(bot).toMatchObject({ health: 20, onFire: false, pos: at(5, 5) });
    expect(bot.entities.map(({ id }) => id).sort()).toEqual([alex.id, pig.id].sort());
  });

  it("is hooked and reeled in", async () => {
    const { bot, run, spawn, until } = await play();
    const alex = await spawn("Alex", at(0, 5));
    await run("give Alex fishing_rod");
    await until(() => alex.mainHandItem);
    alex.lookAt(bot.eyes);
    alex.useItem();
    await until(() => bot.nearestEntity("fishing_bobber")?.hookedId === bot.id);
    expect(bot.nearestEntity("fishing_bobber").ownerId).toBe(alex.id);
    alex.useItem();
    await until(() => bot.pos.z > 1.2 && !bot.nearestEntity("fishing_bobber"));
  });

  it("lands a fish when one bites", async () => {
    const { bot, run, until } = await play("fill -6 59 2 6 63 16 stone", "fill -5 60 3 5 63 15 water");
    await run("give Bob fishing_rod[enchantments={lure:5}]");
    await until(() => bot.mainHandItem);
    bot.lookAt({ ...bot.eyes, z: 99 });
    bot.useItem();
    await until(() => bot.nearestEntity("fishing_bobber")?.biting);
    bot.useItem();
    await until(() => bot.inventory.slots[1]);
  });

  it("throws a pearl, and waits out its cooldown", async () => {
    const { game, bot, run, until } = await play();
    await run("give Bob ender_pearl 5");
    bot.lookAt({ x: 0.5, y: 64, z: 8 });
    bot.useItem();
    await game.sleep(5);
    bot.useItem();
    await until(() => bot.pos.z > 5);
    expect(bot.inventory.count("ender_pearl")).toBe(4);
  });
}
