// The app's one client, and what ties it to the phone: the keychain, the background, the network.

import { Client } from "blackbeard-client";
import Constants from "expo-constants";
import { addNetworkStateListener } from "expo-network";
import * as SecureStore from "expo-secure-store";
import { AppState, Platform } from "react-native";

export const server: string = process.env.EXPO_PUBLIC_SERVER ?? Constants.expoConfig?.extra?.server;

// Readable while the phone is locked, as it may be when a push wakes the app.
const keychain = { keychainAccessible: SecureStore.AFTER_FIRST_UNLOCK };
export const storage = {
  getItem: (key: string) => SecureStore.getItemAsync(key, keychain),
  setItem: (key: string, value: string) => SecureStore.setItemAsync(key, value, keychain),
};

export const client = new Client(server, {
  client: `${Platform.OS}/${Constants.expoConfig?.version}`,
  storage,
  storageKey: "blackbeard-token",
  requireStorage: true,
  inbox: true,
  // A guest who was erased or signed out elsewhere starts again.
  refreshToken: () => null,
});

// iOS also says `inactive`, for Control Centre or a call. The player is still at the table then.
AppState.addEventListener("change", (state) => {
  if (state === "background") client.suspend();
  else if (state === "active") client.resume();
});
if (AppState.currentState === "background") client.suspend();

addNetworkStateListener(({ isConnected }) => {
  if (isConnected && AppState.currentState === "active") client.resume();
});
