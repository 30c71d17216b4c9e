package tickhop.interop;

import java.util.Map;
import java.util.stream.Collectors;
import net.minestom.server.item.ItemStack;
import net.minestom.server.network.packet.client.play.ClientClickWindowPacket;

/** What a click says of stacks: the stacks themselves. */
final class Claims {
    static Map<Short, ?> slotsOf(ClientClickWindowPacket click) {
        return click.changedSlots().stream().collect(Collectors.toMap(change -> change.slot(), change -> change.item()));
    }

    static Object about(ItemStack stack) {
        return stack;
    }
}
