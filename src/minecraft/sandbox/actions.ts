import type { Action, Turn } from "../messages/up.ts";
import { attack, jab, swing } from "./combat/melee.ts";
import { useOnEntity } from "./entities/use-on-entity.ts";
import { playMovement } from "./movement.ts";
import type { Player } from "./player.ts";
import { playChat, playCommand } from "./stage/typing.ts";

/** Plays all that a player sent in one tick. */
export function playTurn(player: Player, { actions, movement }: Turn): void {
  for (const action of actions) {
    player.hands.update();
    playAction(player, action);
    if (!player.connection.open) return;
  }
  if (movement) playMovement(player, movement);
}

function playAction(player: Player, action: Action): void {
  const { server } = player;
  switch (action.type) {
    case "confirmTeleport":
      if (action.id === player.awaitedTeleport) player.awaitedTeleport = null;
      break;
    case "respawn":
      if (!player.alive) server.respawn(player);
      break;
    // Nothing in the game waits for it.
    case "loaded":
      break;
    case "attack":
      attack(player, action.id);
      break;
    case "jab":
      jab(player);
      break;
    case "swing":
      swing(player, action.hand);
      break;
    case "useOnEntity":
      useOnEntity(player, action);
      break;
    case "useItem":
      player.hands.use(action.hand, action);
      player.send({ type: "acknowledge", sequence: action.sequence });
      break;
    case "releaseItem":
      player.hands.release();
      break;
    case "chat":
      playChat(player, action.text);
      break;
    case "command":
      playCommand(player, action.text);
      break;
    default:
      player.items.play(action);
  }
}
