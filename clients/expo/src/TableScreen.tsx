import type { Table, View as GameView } from "blackbeard-client";
import { useEffect, useState } from "react";
import { BackHandler, ScrollView, Share, Text, View } from "react-native";
import { explain, useSecondsLeft, useTable } from "./hooks";
import { Button, Card, styles } from "./parts";
import { registerForPush } from "./push";

type Props = { table: Table; tell(notice: string): void; close(): void };

export function TableScreen({ table, tell, close }: Props) {
  const { view, you } = useTable(table);
  const seconds = useSecondsLeft(table);
  /** The card leaves the hand at once, and comes back if it is refused. */
  const [sent, setSent] = useState<string | null>(null);
  const attempt = (request: Promise<unknown>) => request.catch((error) => tell(explain(error)));
  const play = (card: string) => {
    setSent(card);
    tell("");
    attempt(table.play(card)).finally(() => setSent(null));
  };

  useEffect(
    () => table.on("seat_lost", () => tell("You no longer have a seat here.")),
    [table, tell],
  );
  useEffect(() => {
    const back = BackHandler.addEventListener("hardwareBackPress", () => (close(), true));
    return () => back.remove();
  }, [close]);
  // The moment to ask: the player now has other people to wait for.
  const withPeople = Boolean(you) && view.seats.filter(({ bot }) => !bot).length > 1;
  useEffect(() => {
    if (withPeople) registerForPush().catch(console.warn);
  }, [withPeople]);

  const taken = view.trick?.cards.length === 0 ? view.last_trick : null;
  return (
    <ScrollView contentContainerStyle={styles.page}>
      <Text role="heading" style={styles.title}>
        {heading(view)}
      </Text>
      {view.seats.map(({ player }, seat) => {
        const toPlay = view.turn?.seat === seat;
        return (
          <Text key={seat} style={[styles.text, toPlay && styles.toPlay]}>
            {player?.name ?? "Empty seat"}
            {seat === you?.seat && " (you)"}
            {standing(view, seat)}
            {toPlay && seconds !== null && seconds < 100 && ` · ${seconds} s`}
          </Text>
        );
      })}
      <View style={styles.trick}>
        <View style={styles.cards}>
          {(taken ?? view.trick)?.cards.map((card) => (
            <Card key={card} card={card} dim={!!taken} />
          ))}
        </View>
        {taken && <Text style={styles.text}>{view.seats[taken.taker].player?.name} took it</Text>}
      </View>
      <View style={styles.cards}>
        {you?.hand
          .filter((card) => card !== sent)
          .map((card) => {
            const legal = !sent && you.legal.includes(card);
            return (
              <Card
                key={card}
                card={card}
                dim={!legal}
                onPress={legal ? () => play(card) : undefined}
              />
            );
          })}
      </View>
      {view.status === "waiting" && you && (
        <>
          <Button
            title="Invite friends"
            onPress={() => attempt(Share.share({ message: table.link }))}
          />
          {view.host === you.seat && (
            <Button title="Start with bots" onPress={() => attempt(table.start())} />
          )}
          <Button title="Give up my seat" onPress={() => attempt(table.leave().then(close))} />
        </>
      )}
      <Button title="Back" onPress={close} />
    </ScrollView>
  );
}

function heading({ status, round, options, result }: GameView) {
  if (result)
    return result.reason === "finished" ? "Final places" : `The game was ${result.reason}`;
  return status === "waiting" ? "Waiting for players" : `Round ${round} of ${options.rounds}`;
}

function standing({ round, result, totals, points }: GameView, seat: number) {
  if (!round) return "";
  if (!result) return ` · ${totals[seat]} + ${points[seat]}`;
  const place = result.final_places[seat] ? ` · place ${result.final_places[seat]}` : "";
  return ` · ${totals[seat]} points${place}${result.forfeits.includes(seat) ? ", forfeited" : ""}`;
}
