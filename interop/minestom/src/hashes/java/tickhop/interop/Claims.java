package tickhop.interop;

import java.util.Map;
import net.minestom.server.item.ItemStack;
import net.minestom.server.network.packet.client.play.ClientClickWindowPacket;

/** What a click says of stacks: their hashes. */
final class Claims {
    static Map<Short, ?> slotsOf(ClientClickWindowPacket click) {
        return click.changedSlots();
    }

    static Object about(ItemStack stack) {
        return ItemStack.Hash.of(stack);
    }
}
