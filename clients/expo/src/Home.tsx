import type { Invitation, OwnTable, Table } from "blackbeard-client";
import { useEffect, useState } from "react";
import { ScrollView, Text } from "react-native";
import { client } from "./client";
import { explain, useStatus } from "./hooks";
import { Button, styles } from "./parts";

export type Way = (signal: AbortSignal) => Promise<Table>;

type Props = { go(way: Way): void; open(table: string): void; tell(notice: string): void };

const againstBots: Way = (signal) =>
  client.createTable(
    { seats: 4, bots: ["normal", "normal", "normal"], options: { rounds: 3, turn_seconds: 0 } },
    { signal },
  );
const quickMatch: Way = (signal) => client.quickMatch({ signal });
const withFriends: Way = (signal) =>
  client.createTable({ seats: 4, options: { turn_seconds: 86_400 } }, { signal });

export function Home({ go, open, tell }: Props) {
  const [tables, setTables] = useState<OwnTable[]>([]);
  const [invitations, setInvitations] = useState<Invitation[]>([]);
  const online = useStatus() === "online";

  // The inbox only hints, and is silent while the app sleeps. These lists are the truth.
  useEffect(() => {
    if (!online) return;
    let abort = new AbortController();
    const load = () => {
      abort.abort();
      const { signal } = (abort = new AbortController());
      Promise.all([
        client.me.tables({ status: "unended", signal }).then((page) => setTables(page.tables)),
        client.me.invitations({ signal }).then(setInvitations),
      ]).catch((error) => signal.aborted || tell(explain(error)));
    };
    load();
    const stop = client.on("inbox", load);
    return () => {
      stop();
      abort.abort();
    };
  }, [online, tell]);

  return (
    <ScrollView contentContainerStyle={styles.page}>
      <Text role="heading" style={styles.title}>
        Blackbeard
      </Text>
      <Button title="Play against bots" onPress={() => go(againstBots)} />
      <Button title="Quick match" onPress={() => go(quickMatch)} />
      <Button title="A slow game with friends" onPress={() => go(withFriends)} />
      {tables.length + invitations.length > 0 && (
        <Text role="heading" style={styles.title}>
          Your games
        </Text>
      )}
      {invitations.map(({ table, from }) => (
        <Button key={table} title={`${from.name} invites you`} onPress={() => open(table)} />
      ))}
      {tables.map((own) => (
        <Button key={own.table} title={describe(own)} onPress={() => open(own.table)} />
      ))}
    </ScrollView>
  );
}

function describe({ status, your_turn, round, seat, seats }: OwnTable) {
  const state = your_turn ? "Your turn" : status === "waiting" ? "Waiting" : `Round ${round}`;
  const others = seats.flatMap(({ player }, number) =>
    player && number !== seat ? player.name : [],
  );
  return [state, others.join(", ")].filter(Boolean).join(" · ");
}
