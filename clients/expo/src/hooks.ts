import { BlackbeardError, type Table } from "blackbeard-client";
import { useCallback, useEffect, useState, useSyncExternalStore } from "react";
import { client } from "./client";

const followStatus = (changed: () => void) => client.on("status", changed);

export const useStatus = () => useSyncExternalStore(followStatus, () => client.status);

/** The table's newest state. It is watched for as long as some screen uses it. */
export function useTable(table: Table) {
  useEffect(() => table.retain(), [table]);
  const follow = useCallback((changed: () => void) => table.on("update", changed), [table]);
  const view = useSyncExternalStore(follow, () => table.view);
  return { view, you: table.you };
}

export function useSecondsLeft(table: Table) {
  const [seconds, setSeconds] = useState<number | null>(null);
  useEffect(() => {
    const timer = setInterval(() => {
      const left = table.timeLeft();
      setSeconds(left === null ? null : Math.ceil(left / 1000));
    }, 250);
    return () => clearInterval(timer);
  }, [table]);
  return seconds;
}

/** By `reason`, then by `code`. The server's own `message` is for developers. */
const EXPLANATIONS: Record<string, string> = {
  upgrade_required: "Please update the app.",
  banned: "You are banned from this server.",
  storage_error: "Unlock your phone to go on.",
  unreachable: "The server cannot be reached.",
  table_not_found: "There is no such table.",
  too_many_tables: "Finish one of your games first.",
  stale_turn: "That card came too late.",
  removed: "The host removed you from this table.",
  no_spectators: "This table takes no spectators.",
};

export function explain(error: unknown) {
  if (!(error instanceof BlackbeardError)) return String(error);
  return EXPLANATIONS[error.reason ?? ""] ?? EXPLANATIONS[error.code] ?? error.message;
}
