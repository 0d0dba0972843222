import { Pressable, StyleSheet, Text } from "react-native";

const NATIONS: Record<string, [name: string, symbol: string, colour: string]> = {
  B: ["British", "♛", "#b3141c"],
  F: ["French", "⚜", "#1446b0"],
  S: ["Spanish", "✠", "#8f6400"],
  P: ["Pirate", "☠", "#101010"],
  J: ["Joker", "★", "#6a2c91"],
};

export function Button({ title, onPress }: { title: string; onPress: () => void }) {
  return (
    <Pressable role="button" style={styles.button} onPress={onPress}>
      <Text style={styles.text}>{title}</Text>
    </Pressable>
  );
}

export function Card(props: { card: string; dim?: boolean; onPress?: () => void }) {
  const { card, dim, onPress } = props;
  const [nation, symbol, color] = NATIONS[card[0]];
  const rank = card[0] === "J" ? "" : card.slice(1);
  return (
    <Pressable
      role={onPress ? "button" : "img"}
      aria-label={card === "B13" ? "Blackbeard" : `${nation} ${rank}`}
      disabled={!onPress}
      onPress={onPress}
      style={[styles.card, card === "B13" && styles.blackbeard, dim && styles.dim]}
    >
      <Text style={[styles.face, { color }]}>{`${rank || "J"}\n${symbol}`}</Text>
    </Pressable>
  );
}

export const styles = StyleSheet.create({
  app: { flex: 1, backgroundColor: "#0b2230" },
  page: { flexGrow: 1, padding: 16, gap: 12 },
  banner: { padding: 8, textAlign: "center", backgroundColor: "#f0a040" },
  title: { color: "#f0c050", fontSize: 22, fontWeight: "bold" },
  text: { color: "#f2ead3", fontSize: 17 },
  toPlay: { color: "#f0c050", fontWeight: "bold" },
  button: { padding: 14, borderRadius: 8, backgroundColor: "#1a4456" },
  cards: { flexDirection: "row", flexWrap: "wrap", justifyContent: "center", gap: 6 },
  trick: { flexGrow: 1, minHeight: 110, justifyContent: "center", alignItems: "center", gap: 8 },
  card: {
    width: 48,
    height: 68,
    borderRadius: 6,
    justifyContent: "center",
    backgroundColor: "#f2ead3",
  },
  blackbeard: { backgroundColor: "#ffc9b8" },
  dim: { opacity: 0.4 },
  face: { fontSize: 20, fontWeight: "bold", textAlign: "center" },
});
