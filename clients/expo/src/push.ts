// Pushes come by Firebase on both systems.

import {
  getInitialNotification,
  getMessaging,
  getToken,
  onNotificationOpenedApp,
  onTokenRefresh,
  requestPermission,
} from "@react-native-firebase/messaging";
import { randomUUID } from "expo-crypto";
import { PermissionsAndroid, Platform } from "react-native";
import { client, storage } from "./client";

const DEVICE_KEY = "blackbeard-device";

/** Asks the player, and tells the server where to push. It is safe to repeat. */
export async function registerForPush() {
  if (!(await client.serverInfo()).push.services.includes("fcm")) return;
  if (Platform.OS === "android") {
    await PermissionsAndroid.request(PermissionsAndroid.PERMISSIONS.POST_NOTIFICATIONS);
  } else {
    // Firebase has deprecated this. react-native-permissions can take its place.
    await requestPermission(getMessaging());
  }
  await addDevice(await getToken(getMessaging()));
}

async function addDevice(token: string) {
  const id = (await storage.getItem(DEVICE_KEY)) ?? randomUUID();
  await storage.setItem(DEVICE_KEY, id);
  const { locale } = Intl.DateTimeFormat().resolvedOptions();
  await client.me.addDevice(id, { service: "fcm", token, locale });
}

/** Opens the table of a push that the player taps, and gives a function that stops doing so. */
export function followPushes(open: (table: string) => void) {
  const opened = (push: { data?: Record<string, unknown> } | null) => {
    if (typeof push?.data?.table === "string") open(push.data.table);
  };
  getInitialNotification(getMessaging()).then(opened);
  const stops = [
    onNotificationOpenedApp(getMessaging(), opened),
    // If this fails, the next table registers the new token.
    onTokenRefresh(getMessaging(), (token) => addDevice(token).catch(console.warn)),
  ];
  return () => stops.forEach((stop) => stop());
}
