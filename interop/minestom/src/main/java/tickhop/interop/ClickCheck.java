package tickhop.interop;

import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.listener.WindowListener;
import net.minestom.server.network.packet.client.play.ClientClickWindowPacket;
import net.minestom.server.utils.inventory.PlayerInventoryUtils;

/** Holds what a click claims against what Minestom made of it. Minestom itself compares only the cursor, silently. */
final class ClickCheck {
    static void install() {
        MinecraftServer.getPacketListenerManager().setPlayListener(ClientClickWindowPacket.class, (click, player) -> {
            ItemStack cursor = player.getInventory().getCursorItem();
            WindowListener.clickWindowListener(click, player);
            // A task's click predicts nothing, so that the server must answer it.
            if (!click.changedSlots().isEmpty()) cursor = player.getInventory().getCursorItem();
            compare(player, click.clickedItem(), cursor);
            Claims.slotsOf(click).forEach((slot, claimed) -> compare(player, claimed, stackIn(player, slot)));
        });
    }

    private static ItemStack stackIn(Player player, int slot) {
        AbstractInventory menu = player.getOpenInventory();
        if (menu != null && slot < menu.getSize()) return menu.getItemStack(slot);
        return player.getInventory().getItemStack(menu == null
                ? PlayerInventoryUtils.convertWindow0SlotToMinestomSlot(slot)
                : PlayerInventoryUtils.convertWindowSlotToMinestomSlot(slot, menu.getSize()));
    }

    private static void compare(Player player, Object claimed, ItemStack actual) {
        Object expected = Claims.about(actual);
        if (expected.equals(claimed)) return;
        System.err.println("Wrong click from " + player.getUsername() + ": " + claimed + ", not " + expected);
    }
}
