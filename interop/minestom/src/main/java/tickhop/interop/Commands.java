package tickhop.interop;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.kyori.adventure.title.Title;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.attribute.AttributeInstance;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.inventory.type.VillagerInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.network.packet.server.play.TradeListPacket;
import net.minestom.server.potion.Potion;
import net.minestom.server.potion.PotionEffect;
import net.minestom.server.scoreboard.Sidebar;

/** Minestom has no commands of its own. These are the forms of the game's that the tests use, and a few more. */
record Commands(Instance overworld, Map<String, Instance> worlds) {
    /** The game's default limit. */
    private static final int MAX_FILL_BLOCKS = 32_768;

    static void install(Instance overworld, Map<String, Instance> worlds) {
        Commands commands = new Commands(overworld, worlds);
        MinecraftServer.getCommandManager().setUnknownCommandCallback((sender, text) -> {
            try {
                sender.sendMessage(commands.run((Player) sender, new Words(text)));
            } catch (RuntimeException error) {
                // The game's way to end its account of a bad command.
                sender.sendMessage(error + "<--[HERE]");
            }
        });
    }

    private String run(Player sender, Words words) {
        switch (words.next()) {
            case "inspect" -> {
                return inspect(words);
            }
            case "fill" -> fill(words.cell(), words.cell(), words.block());
            case "setblock" -> overworld.setBlock(words.cell(), words.block());
            case "tp" -> words.player().teleport(words.position());
            case "gamemode" -> {
                GameMode mode = GameMode.valueOf(words.next().toUpperCase(Locale.ROOT));
                (words.hasNext() ? words.player() : sender).setGameMode(mode);
            }
            case "give" -> words.player().getInventory().addItemStack(words.stack());
            case "item" -> words.skip(2).player().setBoots(words.skip(2).stack());
            case "effect" -> effect(words.next(), words.player(), words);
            case "attribute" -> attribute(words.player().getAttribute(Attribute.fromKey(words.next())), words.skip(1));
            case "stock" -> Chests.at(words.cell()).addItemStack(words.stack());
            case "title" -> words.player().showTitle(Title.title(gold(words.next()), Component.text(words.rest())));
            case "sidebar" -> sidebar(words.player(), words);
            case "world" -> words.player().setInstance(worlds.get(words.next()), Main.SPAWN);
            case "border" -> overworld.setWorldBorder(overworld.getWorldBorder().withDiameter(words.number()), words.number());
            case "mount" -> mount(words.player(), new Entity(EntityType.fromKey(words.next())));
            case "drive" -> words.player().getVehicle().teleport(words.position());
            case "face" -> words.player().lookAt(words.player());
            case "trade" -> trade(words.player(), words.stack(), words.stack(), words.stack());
            case "reconfigure" -> words.player().startConfigurationPhase();
            default -> throw new IllegalArgumentException("Unknown command");
        }
        return "Done";
    }

    /** The server's own record, as JSON. */
    private String inspect(Words words) {
        return switch (words.next()) {
            case "block" -> '"' + overworld.getBlock(words.cell()).key().value() + '"';
            case "chest" -> contents(Chests.at(words.cell()));
            default -> describe(words.player());
        };
    }

    private static String describe(Player player) {
        Pos pos = player.getPosition();
        return "{\"pos\":{\"x\":%s,\"y\":%s,\"z\":%s},\"onGround\":%s,\"items\":%s}"
                .formatted(pos.x(), pos.y(), pos.z(), player.isOnGround(), contents(player.getInventory()));
    }

    private static String contents(AbstractInventory inventory) {
        return Arrays.stream(inventory.getItemStacks())
                .filter(stack -> !stack.isAir())
                .collect(Collectors.toMap(stack -> stack.material().key().value(), ItemStack::amount, Integer::sum))
                .entrySet().stream()
                .map(entry -> "\"%s\":%d".formatted(entry.getKey(), entry.getValue()))
                .collect(Collectors.joining(",", "{", "}"));
    }

    private void fill(BlockVec from, BlockVec to, Block block) {
        Vec low = Vec.ZERO.add(from).min(to);
        Vec high = Vec.ZERO.add(from).max(to);
        Vec size = high.sub(low).add(1);
        if (size.x() * size.y() * size.z() > MAX_FILL_BLOCKS) throw new IllegalArgumentException("Too many blocks");
        for (int x = low.blockX(); x <= high.blockX(); x++) {
            for (int y = low.blockY(); y <= high.blockY(); y++) {
                for (int z = low.blockZ(); z <= high.blockZ(); z++) {
                    overworld.loadChunk(x >> 4, z >> 4).join();
                    if (!overworld.getBlock(x, y, z).equals(block)) overworld.setBlock(x, y, z, block);
                }
            }
        }
    }

    private void mount(Player rider, Entity vehicle) {
        vehicle.setNoGravity(true);
        vehicle.setInstance(overworld, rider.getPosition()).join();
        vehicle.addPassenger(rider);
    }

    private static void trade(Player player, ItemStack price, ItemStack secondPrice, ItemStack result) {
        VillagerInventory menu = new VillagerInventory("Trader");
        player.openInventory(menu);
        menu.addTrade(new TradeListPacket.Trade(price, result, secondPrice, false, 0, 9, 0, 0, 0, 0));
    }

    private static void effect(String verb, Player player, Words words) {
        if (verb.equals("clear")) {
            player.clearEffects();
            return;
        }
        PotionEffect effect = PotionEffect.fromKey(words.next());
        String seconds = words.next();
        int ticksPerSecond = effect.registry().isInstantaneous() ? 1 : 20;
        int ticks = seconds.equals("infinite") ? Potion.INFINITE_DURATION : Integer.parseInt(seconds) * ticksPerSecond;
        player.addEffect(new Potion(effect, words.integer(), ticks));
    }

    private static void attribute(AttributeInstance attribute, Words words) {
        attribute.setBaseValue(words.next().equals("set") ? words.number() : attribute.attribute().defaultValue());
    }

    /** A title, then each line with its score. */
    private static void sidebar(Player player, Words words) {
        Sidebar sidebar = new Sidebar(gold(words.next()));
        while (words.hasNext()) {
            String line = words.next();
            sidebar.createLine(new Sidebar.ScoreboardLine(line, Component.text(line), words.integer()));
        }
        sidebar.addViewer(player);
    }

    private static Component gold(String text) {
        return Component.text(text, NamedTextColor.GOLD);
    }
}
