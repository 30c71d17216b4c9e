import nbt from "prismarine-nbt";
import { z } from "zod";
import type { Vec3 } from "../../core/vec.ts";
import type { MessageKind } from "../messages/screen.ts";
import { type RichText, textOf } from "../rules/text.ts";
import { gameData } from "../world/game-data.ts";
import { plainName } from "../world/versions.ts";
import { SOUND_STEPS_PER_BLOCK } from "./numbers.ts";
import type { ChatTypeHolder, Packets } from "./packets.ts";
import { placeOf, registryName, type Session } from "./session.ts";
import { richOf, type Tag } from "./text.ts";

const chatTypeSchema = z.object({
  chat: z.object({ translation_key: z.string(), parameters: z.array(z.enum(["sender", "target", "content"])) }),
});
const PLAIN_CHAT = { translation_key: "chat.type.text", parameters: ["sender", "content"] } as const;

/** Reads the chat window, titles and sounds. */
export function readChat(session: Session): void {
  const { connection, version, playerNames, post } = session;

  function show(kind: MessageKind, rich: RichText): void {
    post({ type: "message", kind, ...textOf(rich, version), sender: null });
  }

  connection.on("player_chat", (packet) => {
    const { senderUuid, plainMessage, unsignedChatContent: changed, type, networkName, networkTargetName } = packet;
    const typeName = registryName(session, "chat_type", type.chatType);
    const content = changed ? richOf(changed) : plainMessage;
    const rich = lineOf(session, type, content, networkName, networkTargetName);
    if (typeName === "msg_command_outgoing") return show("system", rich);
    // A plugin may have changed the words. Under a type of its own, such as `paper:raw`, it has written the whole line.
    const text = changed && typeName?.includes(":") === false ? textOf(content, version).text : plainMessage;
    // The name in the packet may be a nickname, or have a team's prefix.
    const sender = playerNames.get(senderUuid) ?? null;
    post({ type: "message", kind: typeName === "msg_command_incoming" ? "whisper" : "chat", text, rich, sender });
  });
  // From the console or a command block. Its name is no player's, whatever it looks like.
  connection.on("profileless_chat", ({ message, type, name, target }) => {
    show("system", lineOf(session, type, richOf(message), name, target));
  });
  connection.on("system_chat", ({ content, isActionBar }) =>
    show(isActionBar ? "actionBar" : "system", richOf(content)),
  );
  connection.on("action_bar", ({ text }) => show("actionBar", richOf(text)));
  connection.on("set_title_text", ({ text }) => show("title", richOf(text)));
  connection.on("set_title_subtitle", ({ text }) => show("subtitle", richOf(text)));
  connection.onRaw("clear_titles", () => post({ type: "clearTitle" }));
  readSounds(session);
}

/** The whole line that a client shows for something said. */
function lineOf({ registries }: Session, type: ChatTypeHolder, content: RichText, sender: Tag, target?: Tag): RichText {
  const entry = registries.get("chat_type")?.values[type.chatType ?? -1];
  const inline = type.data && { chat: { ...type.data.chat, translation_key: type.data.chat.translationKey } };
  const { translation_key, parameters } =
    chatTypeSchema.safeParse(entry ? nbt.simplify(entry) : inline).data?.chat ?? PLAIN_CHAT;
  const parts = { content, sender: richOf(sender), target: target ? richOf(target) : "" };
  return { translate: translation_key, with: parameters.map((name) => parts[name]) };
}

function readSounds(session: Session): void {
  const { connection, version, post } = session;
  // The typings leave these out.
  const { sounds } = gameData(version) as unknown as { sounds: Partial<Record<number, { name: string }>> };

  function play(packet: Packets["sound_effect" | "entity_sound_effect"], { x, y, z }: Vec3): void {
    const { sound, soundCategory: category, volume, pitch } = packet;
    // minecraft-data counts sounds from 1, and the registry from 0.
    const name = sound.data ? plainName(sound.data.soundName) : sounds[(sound.soundId ?? -1) + 1]?.name;
    if (name !== undefined) post({ type: "sound", name, category, x, y, z, volume, pitch });
  }

  connection.on("sound_effect", (packet) => {
    const [x, y, z] = [packet.x, packet.y, packet.z].map((steps) => steps / SOUND_STEPS_PER_BLOCK);
    play(packet, { x, y, z });
  });
  connection.on("entity_sound_effect", (packet) => {
    const source = placeOf(session, packet.entityId);
    if (source) play(packet, source);
  });
}
