import { readLink, type Table } from "blackbeard-client";
import { useCallback, useEffect, useRef, useState } from "react";
import { Linking, StatusBar, Text } from "react-native";
import { SafeAreaProvider, SafeAreaView } from "react-native-safe-area-context";
import { client } from "./client";
import { Home, type Way } from "./Home";
import { explain, useStatus } from "./hooks";
import { styles } from "./parts";
import { followPushes } from "./push";
import { TableScreen } from "./TableScreen";

/** Takes a seat, or watches if there is none to be had. */
const visit =
  (id: string): Way =>
  (signal) =>
    client.joinTable(id, { signal }).catch((error) => {
      if (!["table_full", "wrong_status"].includes(error.code)) throw error;
      return client.watch(id, { signal });
    });

export function App() {
  const [table, setTable] = useState<Table | null>(null);
  const [notice, setNotice] = useState("");
  const status = useStatus();
  const going = useRef<AbortController>(null);

  /** The newest wish wins, and the library undoes whatever the one before it did. */
  const go = useCallback((way: Way) => {
    going.current?.abort();
    const { signal } = (going.current = new AbortController());
    setNotice("");
    way(signal).then(setTable, (error) => signal.aborted || setNotice(explain(error)));
  }, []);
  const open = useCallback((id: string) => go(visit(id)), [go]);

  useEffect(() => {
    const openLink = (url: string | null) => {
      const link = readLink(url ?? "");
      if (link) open(link.table);
    };
    Linking.getInitialURL().then(openLink);
    const links = Linking.addEventListener("url", ({ url }) => openLink(url));
    const stops = [
      () => links.remove(),
      followPushes(open),
      client.on("error", (error) => setNotice(explain(error))),
      client.on("storage_error", (error) => setNotice(explain(error))),
      client.on("status", (status) => status === "online" && setNotice("")),
    ];
    return () => stops.forEach((stop) => stop());
  }, [open]);

  const banner = notice || (status === "online" ? "" : "Connecting…");
  return (
    <SafeAreaProvider>
      <SafeAreaView style={styles.app}>
        <StatusBar barStyle="light-content" />
        {banner ? (
          <Text role="alert" style={styles.banner}>
            {banner}
          </Text>
        ) : null}
        {table ? (
          <TableScreen key={table.id} table={table} tell={setNotice} close={() => setTable(null)} />
        ) : (
          <Home go={go} open={open} tell={setNotice} />
        )}
      </SafeAreaView>
    </SafeAreaProvider>
  );
}
