import { isAtLeast } from "../../src/minecraft/world/versions.ts";

/** One for each way of hashing a component. */
const HASHED = [
  "cobblestone 40",
  "iron_pickaxe[damage=7,repair_cost=2,unbreakable={}]",
  'diamond_sword[enchantments={"minecraft:sharpness":3,"minecraft:unbreaking":1}]',
  'stick[custom_name="Wand",lore=["old",{text:"worn",color:"gold",italic:false}]]',
  'paper[custom_data={price:3,tags:["a","b"],deep:{rate:0.5d}},rarity="epic",enchantment_glint_override=true]',
  'bone[custom_model_data={floats:[1.5f],strings:["x"]},item_model="minecraft:stone",max_stack_size=4]',
  'leather_boots[dyed_color=255,tooltip_display={hidden_components:["minecraft:dyed_color"]}]',
  'crossbow[charged_projectiles=[{id:"minecraft:arrow",count:1}]]',
];
/** Components that bots only carry. One that is misread spoils all that follows it in its packet. */
const RARE = [
  'stick[can_break={blocks:"minecraft:wheat",state:{age:{min:"3"}}}]',
  'bone[can_place_on={blocks:"minecraft:chest",nbt:{a:1}}]',
  'written_book[written_book_content={title:{raw:"T"},author:"A",pages:[{raw:"a",filtered:"b"}]}]',
  'writable_book[writable_book_content={pages:[{raw:"a",filtered:"b"}]}]',
  'iron_helmet[trim={material:"minecraft:gold",pattern:"minecraft:eye"}]',
  'player_head[profile={name:"A",properties:[{name:"textures",value:"e30="}]}]',
  'potion[potion_contents={potion:"minecraft:healing",custom_effects:[{id:"minecraft:speed",duration:9}]}]',
  'firework_rocket[fireworks={flight_duration:2,explosions:[{shape:"star",colors:[255]}]}]',
  'white_banner[banner_patterns=[{pattern:"minecraft:cross",color:"red"}]]',
  'bundle[bundle_contents=[{id:"minecraft:stone",count:2}]]',
  'flint[attribute_modifiers=[{type:"minecraft:scale",id:"a:b",amount:1d,operation:"add_value"}]]',
  'paper[equippable={slot:"head"},tool={rules:[{blocks:"minecraft:stone",speed:9f}]},weapon={}]',
  'coal[consumable={on_consume_effects:[{type:"minecraft:teleport_randomly"}]},use_cooldown={seconds:1f}]',
  'brick[use_remainder={id:"minecraft:bowl",count:1},death_protection={},blocks_attacks={}]',
  'compass[lodestone_tracker={target:{dimension:"minecraft:overworld",pos:[I;1,2,3]}}]',
  'goat_horn[instrument="minecraft:yearn_goat_horn",damage_resistant={types:"#minecraft:is_fire"}]',
  'suspicious_stew[suspicious_stew_effects=[{id:"minecraft:speed",duration:9}],block_state={a:"b"}]',
];

/** Those that Minestom lays out otherwise than the game in some version, each after the first version that has it. */
const ODD = [
  ["1.21.4", 'knowledge_book[recipes=["minecraft:stick"]]'],
  ["1.21.4", 'chest[container=[{id:"minecraft:stone",count:2}]]'],
  ["1.21.4", "beehive[bees=[{entity_data:{a:1},ticks_in_hive:4,min_ticks_in_hive:5}]]"],
  ["1.21.4", 'feather[jukebox_playable="minecraft:cat"]'],
  ["1.21.8", 'string[provides_banner_patterns="#minecraft:pattern_item/flower"]'],
  ["1.21.8", 'egg[chicken/variant="minecraft:warm"]'],
  ["1.21.11", 'blaze_rod[damage_type="minecraft:magic"]'],
  ["1.21.11", 'kelp[zombie_nautilus/variant="minecraft:warm"]'],
];
/** In place of those that Minestom 1.21.4 cannot parse, by how they begin. */
const FOR_1_21_4 = {
  "stick[custom_name": `stick[custom_name='"Wand"',lore=['{"text":"worn","color":"gold"}']]`,
  "leather_boots[dyed_color": "leather_boots[dyed_color=255,hide_tooltip={}]",
  "iron_helmet[trim": "iron_helmet[unbreakable={show_in_tooltip:false}]",
  "paper[equippable": 'paper[equippable={slot:"head"},tool={rules:[{blocks:"minecraft:stone",speed:9f}]}]',
  "brick[use_remainder": 'brick[use_remainder={id:"minecraft:bowl",count:1},death_protection={}]',
  "feather[jukebox_playable": 'feather[jukebox_playable={song:"minecraft:11"}]',
};

export function goodsOf(version) {
  const spelled = (stacks) => stacks.map((stack) => (version === "1.21.4" && FOR_1_21_4[stack.split("=")[0]]) || stack);
  const odd = ODD.filter(([since]) => isAtLeast(version, since)).map(([, stack]) => stack);
  return { goods: spelled(HASHED), rareGoods: spelled(RARE), oddGoods: spelled(odd) };
}
